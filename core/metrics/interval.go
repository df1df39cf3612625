package metrics

import (
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// FewestUnits is the least number of independent units that gets an interval.
const FewestUnits = 10

const resamples = 2000

// MixedClasses is the class of a unit whose windows are not all of one.
const MixedClasses = -1

// Unit tallies windows that may err together, and independently of all others: usually one recording's.
type Unit struct {
	Windows, Right int
	Class          int32
}

// Bounds are the ends of a 95% interval.
type Bounds [2]float64

// Resample gives the interval of the units' accuracy, or nil if they are too few.
//
// It is Rubin's Bayesian bootstrap of whole units, with half a unit that is all wrong and half of one
// that is all right added to them. Those stand for a rare kind of recording that the sample missed,
// without which a run of perfect scores would give an interval of no width. For units that are each all
// right or all wrong, and of mixed classes, this is Jeffreys's interval.
func Resample(units []Unit) *Bounds {
	if len(units) < FewestUnits {
		return nil
	}
	all := total(units)
	accuracy, meanSize := ratio(all.Right, all.Windows), ratio(all.Windows, len(units))
	excess, draw := excesses(units), random.New(0, "interval")
	accuracies := make([]float64, resamples)
	for i := range accuracies {
		// Half the square of a normal draw is Gamma(1/2), as an exponential draw is Gamma(1).
		wrong, right := meanSize*math.Pow(draw.NormFloat64(), 2)/2, meanSize*math.Pow(draw.NormFloat64(), 2)/2
		sum, windows := right*(1-accuracy)-wrong*accuracy, right+wrong
		for k, unit := range units {
			weight := draw.ExpFloat64()
			sum, windows = sum+weight*excess[k], windows+weight*float64(unit.Windows)
		}
		accuracies[i] = accuracy + sum/windows
	}
	slices.Sort(accuracies)
	const tail, digits = resamples / 40, 1e4
	low, high := min(accuracies[tail-1], accuracy), max(accuracies[resamples-tail], accuracy)
	return &Bounds{max(0, math.Floor(low*digits)/digits), min(1, math.Ceil(high*digits)/digits)}
}

// excesses gives each unit's right answers beyond what is usual for its class, since a test set fixes
// its classes' shares and so does not vary with the gaps between them. That needs two units of every
// class; otherwise all count as one class.
func excesses(units []Unit) []float64 {
	byClass := map[int32][]Unit{}
	for _, unit := range units {
		byClass[unit.Class] = append(byClass[unit.Class], unit)
	}
	stratified := !slices.ContainsFunc(units, func(u Unit) bool { return u.Class == MixedClasses || len(byClass[u.Class]) < 2 })
	usual, scale := map[int32]float64{}, map[int32]float64{}
	for class, its := range byClass {
		scale[class] = 1
		if stratified {
			scale[class] = math.Sqrt(ratio(len(its), len(its)-1)) // Bessel's correction.
		} else {
			its = units
		}
		sum := total(its)
		usual[class] = ratio(sum.Right, sum.Windows)
	}
	excess := make([]float64, len(units))
	for i, unit := range units {
		excess[i] = scale[unit.Class] * (float64(unit.Right) - usual[unit.Class]*float64(unit.Windows))
	}
	return excess
}

func total(units []Unit) (sum Unit) {
	for _, unit := range units {
		sum.Windows, sum.Right = sum.Windows+unit.Windows, sum.Right+unit.Right
	}
	return sum
}
