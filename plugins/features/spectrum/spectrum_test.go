package spectrum

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep/steptest"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestAToneLiesInItsBin(t *testing.T) {
	x := steptest.Tone(256, -5.0/64)
	cmplxs.AddConst(3, x)
	levels := steptest.Apply(t, Spectrum, `{"bins": 64, "taper": "none", "removeDC": true}`, sdk.PhaseTest, 0, x)
	for bin, level := range levels {
		steptest.Near(t, fmt.Sprint("bin ", bin), level, map[bool]float64{true: math.Log10(64), false: -4}[bin == 32-5], 1e-3)
	}
	kept := steptest.Apply(t, Spectrum, `{"bins": 64, "taper": "none", "flatten": 1, "keep": [{"from": -5, "to": -5}]}`, sdk.PhaseTest, 0, x)
	steptest.Near(t, "the flattened bin", kept[0], (math.Log10(6.4)+4)*2/3, 1e-3)
}

func TestASpectrogramFollowsAHop(t *testing.T) {
	levels := steptest.Apply(t, Spectrogram, `{"bins": 16, "hop": 16, "taper": "hann"}`, sdk.PhaseTest, 0, append(steptest.Tone(32, 0.25), steptest.Tone(40, -0.125)...))
	var peaks []int
	for frame := range slices.Chunk(levels, 16) {
		peaks = append(peaks, slices.Index(frame, slices.Max(frame))-8)
	}
	if !slices.Equal(peaks, []int{4, 4, -2, -2}) {
		t.Errorf("the frames peak at %v", peaks)
	}
}
