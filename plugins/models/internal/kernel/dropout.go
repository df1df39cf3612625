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

// Mask drops a share Rate of the values that it meets. Key names which.
type Mask struct {
	Key  uint32
	Rate float32
	// Scale multiplies the values that stay, and Fill replaces the others.
	Scale, Fill float32
}

// Dropout applies a mask. The same call also carries a gradient back. to may be from. NaN stays NaN.
//
//	for i: to[i] = from[i]*0 + m.Fill if draw(m.Key+i) < m.Rate*2^24, else from[i]*m.Scale
func (s *Set) Dropout(to, from []float32, m Mask) {
	threshold, width := m.Rate*(1<<24), s.vectorised(len(from))
	if width > 0 {
		s.dropout(first(to, width), &from[0], m.Key, firstMixer, secondMixer, threshold, m.Scale, m.Fill, width)
	}
	for i := width; i < len(from); i++ {
		if draw(m.Key+uint32(i)) < threshold {
			to[i] = from[i]*0 + m.Fill
		} else {
			to[i] = from[i] * m.Scale
		}
	}
}
