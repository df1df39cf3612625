package train

import (
	"rf-exp.example/rf-exp.git/core/calibrate"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
)

// State is what a checkpoint holds besides the network's own files.
type State struct {
	Epochs []results.Epoch
	// Diverged says that the epoch after the last could not be finished.
	Diverged bool
	// Dropped says that the network's files were deleted. To go on, training must start again.
	Dropped bool
	// Tests holds the scores of the finished network, by the key of each test set.
	Tests map[string]Scored
	// Calibration is nil until the finished network is first tested.
	Calibration *calibrate.Calibration
	// Maps is nil until they are first asked for.
	Maps []results.Map

	TrainSeconds float64
	EpochSeconds []float64
}

// Standing is how a training stood when it had been given some number of epochs.
type Standing struct {
	// Epochs is the number trained, and Kept the number behind the weights that count.
	Epochs, Kept int
	// Settled says that no further training is needed, or possible, within that budget.
	Settled, Diverged bool
}

// At gives the standing within a budget of epochs. Later epochs do not affect it, so a search that is
// resumed takes the decisions that it took before.
func (s *State) At(settings spec.Train, budget int) Standing {
	var at Standing
	for at.Epochs < min(budget, len(s.Epochs)) && !at.Settled {
		at.Epochs++
		if !settings.EarlyStopping || at.Kept == 0 || s.Epochs[at.Epochs-1].Validation.Loss < s.Epochs[at.Kept-1].Validation.Loss {
			at.Kept = at.Epochs
		}
		at.Settled = at.Epochs == budget || at.Epochs-at.Kept >= settings.Patience
	}
	if !at.Settled && s.Diverged {
		at.Settled, at.Diverged = true, true
	}
	return at
}
