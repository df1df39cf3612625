package kernel

// The multipliers of MurmurHash3's 32-bit finaliser.
const (
	firstMixer  = 0x85ebca6b
	secondMixer = 0xc2b2ae35
)

// draw hashes a counter to 24 random bits.
func draw(counter uint32) float32 {
	bits := (counter ^ counter>>16) * firstMixer
	return float32((bits ^ bits>>13) * secondMixer >> 8)
}

// Dropout zeroes a share rate of the values, and scales the others to keep the mean. The key names the
// mask, so the same call also carries a gradient back. to may be from. NaN stays NaN.
//
//	for i: to[i] = from[i] * (0 if draw(key+i) < rate*2^24, else 1/(1-rate))
func (s *Set) Dropout(to, from []float32, key uint32, rate float32) {
	threshold, scale := rate*(1<<24), 1/(1-rate)
	width := s.vectorised(len(from))
	if width > 0 {
		s.dropout(first(to, width), &from[0], key, firstMixer, secondMixer, threshold, scale, width)
	}
	for i := width; i < len(from); i++ {
		factor := scale
		if draw(key+uint32(i)) < threshold {
			factor = 0
		}
		to[i] = from[i] * factor
	}
}
