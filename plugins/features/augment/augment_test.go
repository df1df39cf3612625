package augment

import (
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep/steptest"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestEachChangesWhatItSaysOverItsRangeAndOnlyInTraining(t *testing.T) {
	x := steptest.Tone(4096, 0.01)
	powerDB := func(y []complex128) float64 { return 10 * math.Log10(real(cmplxs.Dot(y, y))/float64(len(y))) }
	zeros := func(y []complex128) float64 {
		return float64(cmplxs.Count(func(v complex128) bool { return v == 0 }, y))
	}
	for i, c := range []struct {
		config    string
		measure   func(y []complex128) float64
		low, high float64
	}{
		{`{"maxHz": 500}`, func(y []complex128) float64 {
			return cmplx.Phase(y[100]/x[100]) / (2 * math.Pi * 100) * steptest.RateHz
		}, -500, 500},
		{`{"maxDB": 6}`, powerDB, -6, 6},
		{`{"paths": 3, "delaySpreadNs": 2000}`, powerDB, 0, 0},
		{`{"minSnrDB": 5, "maxSnrDB": 25}`, func(y []complex128) float64 { return -powerDB(cmplxs.SubTo(y, y, x)) }, 5, 25},
		{`{"maxDeg": 30}`, func(y []complex128) float64 { return cmplx.Phase(y[99]/x[99]) * 180 / math.Pi }, -30, 30},
		{`{"maxSamples": 20}`, zeros, 0, 20},
	} {
		plugin, measures := Plugins[i], []float64{}
		changed := func(phase sdk.Phase, seed uint64) []complex128 {
			return steptest.Complex(steptest.Apply(t, plugin, c.config, phase, seed, x))
		}
		for seed := range uint64(200) {
			measures = append(measures, c.measure(changed(sdk.PhaseTrain, seed)))
		}
		steptest.Near(t, plugin.Name+"'s least", slices.Min(measures), c.low, 0.03*(c.high-c.low)+1e-4)
		steptest.Near(t, plugin.Name+"'s greatest", slices.Max(measures), c.high, 0.03*(c.high-c.low)+1e-4)
		for _, phase := range []sdk.Phase{sdk.PhaseTrain, sdk.PhaseValidation, sdk.PhaseTest, sdk.PhasePredict} {
			if cmplxs.EqualApprox(changed(phase, 1), x, 1e-6) == (phase == sdk.PhaseTrain) {
				t.Errorf("%s is wrong in the phase %s", plugin.Name, phase)
			}
		}
	}
}
