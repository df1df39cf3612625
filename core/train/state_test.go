package train

import (
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
)

func TestStanding(t *testing.T) {
	var epochs []results.Epoch
	for _, loss := range []float64{5, 3, 4, 2, 2, 6, 1} {
		epochs = append(epochs, results.Epoch{Validation: &results.Validation{Loss: loss}})
	}
	plain, stopping := spec.Train{Patience: 2}, spec.Train{Patience: 2, EarlyStopping: true}
	for _, c := range []struct {
		settings spec.Train
		budget   int
		diverged bool
		want     Standing
	}{
		{plain, 3, false, Standing{Epochs: 3, Kept: 3, Settled: true}},
		{plain, 9, false, Standing{Epochs: 7, Kept: 7}},
		{stopping, 3, false, Standing{Epochs: 3, Kept: 2, Settled: true}},
		{stopping, 9, false, Standing{Epochs: 6, Kept: 4, Settled: true}},
		{plain, 7, true, Standing{Epochs: 7, Kept: 7, Settled: true}},
		{plain, 8, true, Standing{Epochs: 7, Kept: 7, Settled: true, Diverged: true}},
	} {
		if got := (&State{Epochs: epochs, Diverged: c.diverged}).At(c.settings, c.budget); got != c.want {
			t.Errorf("%+v within %d epochs: got %+v, want %+v", c.settings, c.budget, got, c.want)
		}
	}
}
