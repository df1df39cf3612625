package kernel

// Entrants is rows of values, each with the place that it first came from. With no Places, a value's
// place is its row.
type Entrants struct {
	Values []float32
	Places []int32
}

// Contest is a max-pool that tells where each maximum lay. Pool t covers size rows from row t*stride,
// and its winner is the first of them with the largest value. A pool that holds NaN or an infinity
// gives NaN, and the place of any of its rows.
//
//	for t, c: to.Values[t][c], to.Places[t][c] = from.Values[winner][c], from.Places[winner][c]
func (s *Set) Contest(to, from Entrants, size, stride, channels int) {
	pools, width := len(to.Values)/channels, s.vectorised(channels)
	if span := ((pools-1)*stride + size) * channels; width > 0 {
		var places *int32
		if from.Places != nil {
			places = first(from.Places, span)
		}
		s.contest(&to.Values[0], first(to.Places, len(to.Values)), first(from.Values, span), places,
			pools, size, stride, channels, width)
	}
	for t := 0; t < pools && width < channels; t++ {
		for c := width; c < channels; c++ {
			winner, best, poison := t*stride, from.Values[t*stride*channels+c], float32(0)
			for row := winner; row < t*stride+size; row++ {
				v := from.Values[row*channels+c]
				if poison += 0 * v; v > best {
					winner, best = row, v
				}
			}
			if from.Places != nil {
				winner = int(from.Places[winner*channels+c])
			}
			to.Values[t*channels+c], to.Places[t*channels+c] = best+poison, int32(winner)
		}
	}
}
