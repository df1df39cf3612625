package calibrate

import (
	"math"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// windows draws two classes, at -1 and 1 on the first of 80 axes. Their true logits are ∓x; these are bolder.
func windows(name string, count int, shift float32) (all []Window, embeddings [][]float32) {
	draw := random.New(1, name)
	for i := range count {
		embedding := make([]float32, 80)
		for k := range embedding {
			embedding[k] = float32(draw.NormFloat64())
		}
		embedding[0], embedding[70] = embedding[0]+float32(2*(i%2)-1), embedding[70]+shift
		all, embeddings = append(all, NewWindow([]float32{-3 * embedding[0], 3 * embedding[0]}, embedding, int32(i%2))), append(embeddings, embedding)
	}
	return all, embeddings
}

func TestAFitHoldsOnNewWindows(t *testing.T) {
	validation, _ := windows("validation", 4000, 0)
	c := Fit(validation, 0.05)
	if math.Abs(c.Temperature-3) > 0.2 || !c.Fits(2, 80) || c.Fits(2, 8) {
		t.Errorf("the temperature is %g, want 3", c.Temperature)
	}
	for shift, want := range map[float32]float64{0: 0.05, 20: 1} {
		test, embeddings := windows("test", 4000, shift)
		unknown, out := 0.0, make([]float32, 3)
		for i, w := range test {
			if c.Apply(out, w.Logits, embeddings[i]); out[2] == slices.Max(out) {
				unknown += 1.0 / 4000
			}
		}
		if math.Abs(unknown-want) > 0.02 {
			t.Errorf("shifted by %g, a share of %.3f is unknown; want %g", shift, unknown, want)
		}
	}
	if Fit(validation, 0).Novelty != nil || Fit(validation[:FewestWindows-1], 0.05) != (Calibration{}) {
		t.Error("a share of 0, or too few windows, still gave a fit")
	}
}
