package kernel

import "math"

// Pooling is a max-pool along time over z*Scale, with len(Scale) channels. Pool t covers Size rows of
// z from row t*Stride. Its winner in channel c is the first of them with the largest z[w][c]*Scale[c].
type Pooling struct {
	Size, Stride int
	Scale        []float32
}

// Pool clips from below, scales, max-pools and shifts. A pool that holds a NaN or, once scaled, an
// infinity gives NaN.
//
//	for t, c: y[t][c] = shift[c] + the largest max(z[w][c], floor[c])*p.Scale[c] among the pool's rows w
func (s *Set) Pool(y, z, floor, shift []float32, p Pooling) {
	channels := len(p.Scale)
	width := s.vectorised(channels)
	if width > 0 {
		s.pool(first(floor, width), first(shift, width), first(y, channels), first(z, p.span(y)), &p.Scale[0],
			len(y)/channels, p.Size, p.Stride*channels, channels, width)
	}
	for row := 0; row < len(y) && width < channels; row += channels {
		for c := width; c < channels; c++ {
			top, poison := float32(math.Inf(-1)), float32(0)
			for w := range p.Size {
				v := max(z[row*p.Stride+w*channels+c], floor[c]) * p.Scale[c]
				top, poison = max(top, v), poison+0*v
			}
			y[row+c] = top + (shift[c] + poison)
		}
	}
}

// PoolSums gathers the gradients of Pool's shift and scale.
//
//	for t, c:
//		dShift[c] += dy[t][c]
//		dScale[c] += dy[t][c] * z[winner][c]
func (s *Set) PoolSums(dShift, dScale, dy, z []float32, p Pooling) {
	channels := len(p.Scale)
	width := s.vectorised(channels)
	if width > 0 {
		s.poolSums(first(dShift, width), first(dScale, width), first(dy, channels), first(z, p.span(dy)),
			&p.Scale[0], len(dy)/channels, p.Size, p.Stride*channels, channels, width)
	}
	p.eachWinner(dy, z, width, func(pool, winner, c int) {
		dShift[c] += dy[pool]
		dScale[c] += dy[pool] * z[winner]
	})
}

// Unpool hands each pool's gradient to its winner.
//
//	for t, c: dz[winner][c] += dy[t][c]
func (s *Set) Unpool(dz, dy, z []float32, p Pooling) {
	channels := len(p.Scale)
	width := s.vectorised(channels)
	if width > 0 {
		s.unpool(first(dz, p.span(dy)), first(dy, channels), first(z, p.span(dy)), &p.Scale[0],
			len(dy)/channels, p.Size, p.Stride*channels, channels, width)
	}
	p.eachWinner(dy, z, width, func(pool, winner, _ int) { dz[winner] += dy[pool] })
}

// span counts the values of z that the pools of y reach.
func (p Pooling) span(y []float32) int {
	return (len(y)-len(p.Scale))*p.Stride + p.Size*len(p.Scale)
}

// eachWinner gives use the index in y of each pool and in z of its winner, for channels from skip on.
func (p Pooling) eachWinner(y, z []float32, skip int, use func(pool, winner, channel int)) {
	channels := len(p.Scale)
	for row := 0; row < len(y) && skip < channels; row += channels {
		for c := skip; c < channels; c++ {
			start, scale := row*p.Stride+c, p.Scale[c]
			winner := start
			for i := start + channels; i < start+p.Size*channels; i += channels {
				if z[i]*scale > z[winner]*scale {
					winner = i
				}
			}
			use(row+c, winner, c)
		}
	}
}
