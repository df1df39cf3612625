package metrics

import (
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// AUROC is the chance that a positive's score is above a negative's. A tie counts half. Neither may be empty.
func AUROC(positives, negatives []float64) float64 {
	negatives, wins := slices.Sorted(slices.Values(negatives)), 0.0
	for _, score := range positives {
		below := sort.Search(len(negatives), func(i int) bool { return negatives[i] >= score })
		notAbove := sort.Search(len(negatives), func(i int) bool { return negatives[i] > score })
		wins += float64(below+notAbove) / 2
	}
	return wins / float64(len(positives)) / float64(len(negatives))
}

// Reliability holds confidences against how often they came true, in ten equal bins.
type Reliability struct {
	excess  [10]float64
	answers int
}

// Add counts one answer.
func (r *Reliability) Add(confidence float64, right bool) {
	bin := min(len(r.excess)-1, int(confidence*float64(len(r.excess))))
	if r.answers++; right {
		confidence--
	}
	r.excess[bin] += confidence
}

// Miscalibration is the expected calibration error: the mean gap between a bin's confidence and its accuracy.
func (r *Reliability) Miscalibration() float64 {
	return floats.Norm(r.excess[:], 1) / float64(max(1, r.answers))
}
