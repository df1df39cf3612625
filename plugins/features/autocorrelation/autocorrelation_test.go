package autocorrelation

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep"
	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep/steptest"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// ofdm gives symbols of 64 subcarriers, of which the 7th is empty, with prefixes of 16 and a carrier offset.
func ofdm(symbols int, cycles float64) (x []complex128) {
	draw := random.New(1, "ofdm")
	for range symbols {
		body := make([]complex128, 64)
		for k := range body {
			body[k] = cmplx.Rect(float64(min(1, k^7)), math.Pi/2*float64(draw.IntN(4)))
		}
		fourier.SequenceRadix2(body)
		x = append(append(x, body[48:]...), body...)
	}
	iqstep.Turn(x, 2*math.Pi*cycles)
	return x[33:]
}

func TestAPrefixShowsWithItsCarrierOffset(t *testing.T) {
	const cycles = 0.002
	for config, want := range map[string]float64{
		`"lags": [64]`: 0.2, `"lags": [64], "span": 16`: 1, `"lags": [64], "span": 16, "period": 80`: 1,
		`"lags": [64], "threshold": 0.1`: 1, `"lags": [64], "threshold": 0.3`: 0,
		`"lags": [64], "cycle": 0.0125`: 0.187, `"lags": [64], "cycle": 0.02`: 0, `"lags": [50], "span": 16, "period": 80`: 0,
	} {
		r := steptest.Apply(t, Plugin, `{"steps": 1, "phase": true, `+config+`}`, sdk.PhaseTest, 0, ofdm(2000, cycles))
		if steptest.Near(t, config, r[0], want, 0.03); want >= 0.2 {
			steptest.Near(t, config+": the angle", math.Atan2(float64(r[2]), float64(r[1])), 2*math.Pi*64*cycles, 0.05)
		}
	}
}

func TestStepsShowWhereItIs(t *testing.T) {
	r := steptest.Apply(t, Plugin, `{"steps": 4, "lags": [64], "span": 16}`, sdk.PhaseTest, 0, ofdm(3, 0)[:159])
	if slices.Index(r, slices.Max(r)) != 2 || len(r) != 4 {
		t.Errorf("the prefix starts at 47 of 80 places, and the steps have %v", r)
	}
}

func TestASymbolHasItsSubcarriersInItsBins(t *testing.T) {
	bins := fourier.CoefficientsRadix2(steptest.Complex(steptest.Apply(t, Symbol, `{"size": 64, "prefix": 16}`, sdk.PhaseTest, 0, ofdm(3, 0.005))))
	for k, bin := range bins {
		steptest.Near(t, fmt.Sprint("bin ", k), cmplx.Abs(bin)/64, float64(min(1, k^7)), 0.02)
	}
}
