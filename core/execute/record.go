package execute

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"

	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
)

// recordingsFolder is where, in an output folder, a radio's recordings stay for good.
const recordingsFolder = "recordings"

// Prepare is Plan for a study that is about to run. Once the plan is sound it makes any recordings that
// are pending, and plans again on what the radio gave.
func (r *Runner) Prepare(ctx context.Context, document *spec.Document, options Options) (*Plan, error) {
	if err := r.Checker.Permit(document, options.Granted); err != nil {
		return nil, err
	}
	if options.Slurm != nil {
		if err := os.Setenv(planOnlyVariable, "1"); err != nil {
			return nil, err
		}
	}
	p, err := r.Plan(ctx, document, options)
	if err != nil {
		return nil, err
	}
	var pending []*spec.Spec
	for _, key := range slices.Sorted(maps.Keys(p.corpora)) {
		c := p.corpora[key]
		if err := r.Checker.PermitSource(c.spec.Document, options.Granted); err != nil {
			return nil, err
		}
		if c.Pending {
			pending = append(pending, c.spec)
		}
	}
	if len(pending) == 0 {
		return p, nil
	}
	if _, err := store.OpenOutput(p.Out); err != nil {
		return nil, err
	}
	for _, s := range pending {
		if err := r.record(ctx, s, options.Granted); err != nil {
			return nil, err
		}
	}
	return r.Plan(ctx, document, options)
}

// record has a source make its pending recordings. However that ends, the source then tells what it has.
func (r *Runner) record(ctx context.Context, s *spec.Spec, granted []string) error {
	var task *progress.Task
	var before int64
	err := r.Host.Record(ctx, s.Source.Use, s.Seed, granted, func(done, total int64, note string) {
		if note != "" {
			r.Progress.Printf("%s", note)
		}
		if task == nil && total > 0 {
			task = r.Progress.Start("recording", total)
		}
		if task != nil && done > before {
			task.Add(done - before)
			before = done
		}
	})
	if task != nil {
		task.End()
	}
	samples, unreadable := r.openSamples(context.WithoutCancel(ctx), s.Source, s.Seed)
	if unreadable == nil {
		samples.Close()
	}
	return s.Blame("source", cmp.Or(err, unreadable))
}
