package execute

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/spec"
)

// skipIdle keeps a data set's windows, and those of its further test sets, off idle air.
func (p *Plan) skipIdle(ctx context.Context, d *data) error {
	if !d.spec.Windows.SkipIdle {
		return nil
	}
	for _, its := range append([]*data{d}, d.further...) {
		if err := p.findBursts(ctx, its); err != nil {
			return err
		}
		if err := its.SkipIdle(its.corpus.bursts); err != nil {
			return its.spec.Blame("", err)
		}
	}
	return nil
}

// findBursts reads a corpus, unless the cache holds what that gave before.
func (p *Plan) findBursts(ctx context.Context, d *data) error {
	c := d.corpus
	if c.bursts != nil {
		return nil
	}
	source, err := p.identifyPlugin(ctx, c.source, c.spec, spec.Path{"source"}, false)
	if err != nil {
		return err
	}
	entry, err := p.openEntry(ctx, c, "bursts", source.Portable())
	if err != nil {
		return err
	}
	defer entry.Close()
	if entry.State(&c.bursts) {
		return nil
	}
	samples, err := d.Open(ctx, p.Host)
	if err != nil {
		return err
	}
	defer samples.Close()
	if c.bursts, err = p.burstsOf(ctx, samples); err != nil {
		return err
	}
	return entry.Commit(c.bursts)
}

// burstsOf lists each recording's bursts.
func (r *Runner) burstsOf(ctx context.Context, samples *dataset.Samples) ([][]activity.Burst, error) {
	task := r.startScan("looking for idle air", samples)
	defer task.End()
	group, ctx := errgroup.WithContext(ctx)
	if group.SetLimit(1); samples.Recordings[0].Path != "" {
		group.SetLimit(runtime.GOMAXPROCS(0))
	}
	bursts := make([][]activity.Burst, len(samples.Recordings))
	for i, recording := range samples.Recordings {
		group.Go(func() (err error) {
			defer task.Add(recording.Samples * 2 * int64(recording.Streams))
			bursts[i], err = samples.Bursts(ctx, r.Host, i)
			return err
		})
	}
	return bursts, group.Wait()
}
