package conform

import (
	"context"
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

var feature = kind{exercise: exerciseFeature, build: buildFeature, shortBatch: shortFeatureBatches}

var phases = []sdk.Phase{sdk.PhaseTrain, sdk.PhaseValidation, sdk.PhaseTest, sdk.PhasePredict}

func buildFeature(t *trial) (func(context.Context) error, error) {
	step, err := t.BuildStep(t.ctx, t.use, t.Input)
	if err != nil {
		return nil, err
	}
	batch, out := t.batch(sdk.PhaseTrain, 0, fullBatch), t.blank(fullBatch*step.Output.Size())
	return func(ctx context.Context) error {
		_, err := step.Apply(ctx, batch, out)
		return err
	}, nil
}

func (t *trial) apply(step *host.Step, batch host.Batch) ([]float32, error) {
	out := t.blank(len(batch.Rows.Values) * step.Output.Size())
	err := leaving(batch, func() error {
		_, err := step.Apply(t.ctx, batch, out)
		return err
	})
	if err != nil {
		return nil, err
	}
	return slices.Clone(out.Values), checkFilled("a window's output", out.Values, step.Output)
}

func exerciseFeature(t *trial) error {
	step, err := t.BuildStep(t.ctx, t.use, t.Input)
	if err != nil {
		return err
	}
	defer step.Release()
	t.note("the output's shape", step.Output)
	for _, phase := range phases {
		out, err := t.apply(step, t.batch(phase, 0, fullBatch))
		if err != nil {
			return err
		}
		t.note(fmt.Sprintf("the output for a %s batch", phase), out)
	}
	return nil
}

func shortFeatureBatches(t *trial) error {
	step, err := t.BuildStep(t.ctx, t.use, t.Input)
	if err != nil {
		return err
	}
	for _, phase := range phases {
		err := checkShortBatches(t, phase, func(batch host.Batch) ([]float32, error) { return t.apply(step, batch) })
		if err != nil {
			return err
		}
	}
	return nil
}

// checkShortBatches demands that the last windows of a batch get the same answer when they come alone.
func checkShortBatches(t *trial, phase sdk.Phase, ask func(host.Batch) ([]float32, error)) error {
	full, err := ask(t.batch(phase, 0, fullBatch))
	if err != nil {
		return err
	}
	for _, n := range append(slices.Clip(shortBatches), fullBatch) {
		short, err := ask(t.batch(phase, fullBatch-n, n))
		if err != nil {
			return fmt.Errorf("on a batch of %d, after one of %d: %w", n, fullBatch, err)
		}
		if !near(short, full[len(full)-len(short):]) {
			return fmt.Errorf("a window gets another result in a %s batch of %d than it did in one of %d; it must depend on no other window, and on no earlier call", phase, n, fullBatch)
		}
	}
	return nil
}
