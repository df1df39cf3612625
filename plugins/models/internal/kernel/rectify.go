package kernel

// Rectify adds a bias, clips from below, and gathers the moments that batch-norm needs. A floor of 0
// makes it ReLU and one of -Inf makes it linear. NaN stays NaN. There are len(bias) channels.
//
//	for t, c:
//		z[t][c] = max(z[t][c]+bias[c], floor)
//		sum[c] += z[t][c]
//		squares[c] += z[t][c] * z[t][c]
func (s *Set) Rectify(z, bias, sum, squares []float32, floor float32) {
	channels := len(bias)
	width := s.vectorised(channels)
	if width > 0 {
		s.rectify(first(z, channels), &bias[0], first(sum, width), first(squares, width),
			floor, len(z)/channels, channels, width)
	}
	for row := 0; row < len(z) && width < channels; row += channels {
		for c := width; c < channels; c++ {
			v := max(z[row+c]+bias[c], floor)
			z[row+c] = v
			sum[c] += v
			squares[c] += v * v
		}
	}
}

// Pullback is batch-norm's derivative, one value for each channel: where the output's gradient is d
// and the input is z, the input's gradient is Gain*d + Slope*z + Offset.
type Pullback struct{ Gain, Slope, Offset []float32 }

// RectifyBackward carries dz back through p and then through the Rectify that gave z.
// There are len(dBias) channels.
//
//	for t, c:
//		dz[t][c] = p.Gain[c]*dz[t][c] + p.Slope[c]*z[t][c] + p.Offset[c] if z[t][c] > floor, else 0
//		dBias[c] += dz[t][c]
func (s *Set) RectifyBackward(dz, z, dBias []float32, p Pullback, floor float32) {
	channels := len(dBias)
	width := s.vectorised(channels)
	if width > 0 {
		s.rectifyBackward(first(dz, len(z)), first(z, channels), first(p.Gain, width), first(p.Slope, width),
			first(p.Offset, width), &dBias[0], floor, len(z)/channels, channels, width)
	}
	for row := 0; row < len(z) && width < channels; row += channels {
		for c := width; c < channels; c++ {
			var d float32
			if v := z[row+c]; v > floor {
				d = p.Gain[c]*dz[row+c] + p.Slope[c]*v + p.Offset[c]
			}
			dz[row+c] = d
			dBias[c] += d
		}
	}
}
