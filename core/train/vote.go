package train

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rf-exp.example/rf-exp.git/core/metrics"
)

// Vote adds up the class probabilities of windows.
type Vote struct {
	Sums    []float64
	Windows int
}

// NewVote returns a vote of no windows.
func NewVote(classes int) Vote { return Vote{Sums: make([]float64, classes)} }

// Cast makes v the vote of one window.
func (v *Vote) Cast(logits []float32) {
	total := metrics.LogSumExp(logits)
	for class, logit := range logits {
		v.Sums[class] = math.Exp(float64(logit) - total)
	}
	v.Windows = 1
}

// Add counts other's windows in.
func (v *Vote) Add(other Vote) {
	floats.Add(v.Sums, other.Sums)
	v.Windows += other.Windows
}

// Remove takes out windows that were added.
func (v *Vote) Remove(other Vote) {
	floats.Sub(v.Sums, other.Sums)
	v.Windows -= other.Windows
}

// Clear takes out every window.
func (v *Vote) Clear() {
	clear(v.Sums)
	v.Windows = 0
}

// Winner is the class with the highest mean probability, and that mean.
func (v Vote) Winner() (class int, confidence float64) {
	class = floats.MaxIdx(v.Sums)
	return class, v.Sums[class] / float64(v.Windows)
}
