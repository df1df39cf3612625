package survey

import (
	"math"

	"rf-exp.example/rf-exp.git/internal/dsp"
)

// Levels gathers what a pass over a recording's values tells of its receiver.
type Levels struct {
	energy float64
	// sums has one for I and Q of each stream.
	sums          []float64
	values        int64
	low, high     float32
	atLow, atHigh int64
}

// NewLevels returns the levels of no samples.
func NewLevels(streams int) *Levels {
	return &Levels{sums: make([]float64, 2*streams), low: math.MaxFloat32, high: -math.MaxFloat32}
}

// Add takes samples of the shape {samples, 2, streams}.
func (l *Levels) Add(samples []float32) {
	l.energy, l.values = l.energy+dsp.Energy(samples), l.values+int64(len(samples))
	for part := range l.sums {
		sum := 0.0
		for i := part; i < len(samples); i += len(l.sums) {
			value := samples[i]
			if sum += float64(value); value <= l.low || value >= l.high {
				l.addExtreme(value)
			}
		}
		l.sums[part] += sum
	}
}

func (l *Levels) addExtreme(value float32) {
	if value < l.low {
		l.low, l.atLow = value, 0
	}
	if value > l.high {
		l.high, l.atHigh = value, 0
	}
	if value == l.low {
		l.atLow++
	}
	if value == l.high {
		l.atHigh++
	}
}

// RMS is the root of the mean of I² + Q² over samples and streams. It is not finite if a sample was not.
func (l *Levels) RMS() float64 { return math.Sqrt(2 * l.energy / float64(l.values)) }

// DCOffset is the size of the mean sample, in the stream where that is greatest.
func (l *Levels) DCOffset() (offset float64) {
	streams := len(l.sums) / 2
	for s := range streams {
		offset = max(offset, math.Hypot(l.sums[s], l.sums[streams+s])*float64(len(l.sums))/float64(l.values))
	}
	return offset
}

// Clipped is the share of values that repeat the least or the greatest. An extreme of 0 does not count.
func (l *Levels) Clipped() float64 {
	var repeats int64
	if l.low < 0 && l.low < l.high {
		repeats += l.atLow - 1
	}
	if l.high > 0 && l.low < l.high {
		repeats += l.atHigh - 1
	}
	return float64(repeats) / float64(l.values)
}
