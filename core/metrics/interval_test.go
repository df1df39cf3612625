package metrics

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// clustered draws a recording's accuracy about a mean. Two of its windows' errors have the given correlation.
func clustered(correlation float64) func(*rand.Rand, float64) float64 {
	return func(draw *rand.Rand, mean float64) float64 {
		size := 1/correlation - 1
		return distuv.Beta{Alpha: mean * size, Beta: (1 - mean) * size, Src: draw}.Rand()
	}
}

func allOrNothing(draw *rand.Rand, mean float64) float64 {
	return distuv.Bernoulli{P: mean, Src: draw}.Rand()
}

func TestIntervalCoversTheTruthWhenErrorsClusterByRecording(t *testing.T) {
	const studies = 300
	for _, c := range []struct {
		name       string
		recordings int
		classMeans []float64
		accuracy   func(*rand.Rand, float64) float64
	}{
		{"the fewest recordings", 10, []float64{0.7, 0.7}, clustered(0.3)},
		{"unlike classes", 12, []float64{0.5, 0.8, 0.99}, clustered(0.3)},
		{"mild clustering", 24, []float64{0.6, 0.7, 0.8}, clustered(0.1)},
		{"two recordings a class", 24, slices.Repeat([]float64{0.5, 0.7, 0.9}, 4), clustered(0.4)},
		{"one recording a class", 12, slices.Repeat([]float64{0.5, 0.7, 0.9}, 4), clustered(0.4)},
		{"nearly perfect", 24, []float64{0.97, 0.98, 0.99}, clustered(0.5)},
		{"whole recordings fail", 15, []float64{0.9, 0.9, 0.9}, allOrNothing},
		{"many recordings", 60, []float64{0.4, 0.6, 0.8}, clustered(0.3)},
	} {
		draw, covered, byWindows, width := random.New(1, c.name), 0, 0, 0.0
		truth := 0.0
		for _, mean := range c.classMeans {
			truth += mean / float64(len(c.classMeans))
		}
		for range studies {
			units := make([]Unit, c.recordings)
			for i := range units {
				class, windows := i%len(c.classMeans), 150+draw.IntN(100)
				units[i] = Unit{Windows: windows, Class: int32(class)}
				for accuracy := c.accuracy(draw, c.classMeans[class]); windows > 0; windows-- {
					if draw.Float64() < accuracy {
						units[i].Right++
					}
				}
			}
			bounds, all := Resample(units), total(units)
			if width += (bounds[1] - bounds[0]) / studies; bounds[0] <= truth && truth <= bounds[1] {
				covered++
			}
			if p := ratio(all.Right, all.Windows); math.Abs(p-truth) <= 1.96*math.Sqrt(p*(1-p)/float64(all.Windows)) {
				byWindows++
			}
		}
		t.Logf("%s: covered %.3f, with a mean width of %.3f; by windows %.3f", c.name, ratio(covered, studies), width, ratio(byWindows, studies))
		if ratio(covered, studies) < 0.9 || width > 1.5/math.Sqrt(float64(c.recordings)) || ratio(byWindows, studies) > 0.6 {
			t.Errorf("%s: the interval must cover 0.9 and be of use, in studies where one by windows fails", c.name)
		}
	}
}

func TestTooFewUnitsGetNoIntervalAndPerfectOnesSomeWidth(t *testing.T) {
	perfect := slices.Repeat([]Unit{{Windows: 1000, Right: 1000}}, FewestUnits)
	if got := Resample(perfect[1:]); got != nil {
		t.Errorf("too few units got %v", got)
	}
	if got := Resample(perfect); got[0] > 0.85 || got[1] != 1 {
		t.Errorf("ten perfect recordings got %v", got)
	}
}
