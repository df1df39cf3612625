package metrics

import "rf-exp.example/rf-exp.git/sdk/random"

// Flips is the number of random draws behind a p-value, whose least is therefore 1/(Flips+1).
const Flips = 9999

// PairedP is the two-sided p-value for two models being equally good, given how many more windows one
// has right than the other in each independent unit. It flips the sign of whole units at random.
func PairedP(leads []int) float64 {
	observed := 0
	for _, lead := range leads {
		observed += lead
	}
	draw, asLarge := random.New(0, "paired"), 1
	for range Flips {
		sum := 0
		for _, lead := range leads {
			sum += lead * (2*int(draw.Uint64()&1) - 1)
		}
		if max(sum, -sum) >= max(observed, -observed) {
			asLarge++
		}
	}
	return ratio(asLarge, Flips+1)
}
