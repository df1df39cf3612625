package execute

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
)

// outcome is what came of one point. It has a place for each of the point's runs.
type outcome struct {
	searched *searched
	scored   []scored
	failed   []error
}

// Run carries out the plan, stores its results, and returns its tables as text. If some runs
// fail, the others finish, and the error comes with their tables.
func (p *Plan) Run(ctx context.Context) (string, error) {
	started := time.Now()
	if err := p.ReadData(ctx); err != nil {
		return "", err
	}
	output, err := store.OpenOutput(p.Out)
	if err != nil {
		return "", err
	}
	outcomes, err := p.runPoints(ctx)
	if err != nil {
		return "", err
	}

	var failures []error
	for i, o := range outcomes {
		for k, err := range o.failed {
			if place := p.points[i].runs[k].place.String(); err != nil && place != "" {
				err = fmt.Errorf("%s: %w", place, err)
			}
			failures = append(failures, err)
		}
	}
	if !slices.Contains(failures, nil) {
		return "", errors.Join(failures...)
	}
	tables, err := p.store(output, started, outcomes)
	return tables, errors.Join(append(failures, err)...)
}

// runPoints does the study's training and testing, here or on a cluster.
func (p *Plan) runPoints(ctx context.Context) (outcomes []outcome, err error) {
	seats := p.jobs
	if p.Slurm != nil {
		seats = 1 // A login node is shared, and here only builds pipelines.
	}
	x := p.newSession(seats)
	defer x.task.End()
	if p.Slurm != nil {
		if err := x.joinCluster(ctx); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, x.remote.Close()) }()
	}
	outcomes = make([]outcome, len(p.points))
	x.each(len(p.points), func(i int) { outcomes[i] = x.runPoint(ctx, p.points[i]) })
	return outcomes, context.Cause(ctx)
}

// each calls work for 0 to n-1, in order, with up to one call for each job at once.
func (x *session) each(n int, work func(i int)) {
	var group errgroup.Group
	group.SetLimit(x.jobs)
	for i := range n {
		group.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = group.Wait() // No call gives an error.
}

func (x *session) runPoint(ctx context.Context, at *point) outcome {
	o := outcome{scored: make([]scored, len(at.runs)), failed: make([]error, len(at.runs))}
	if at.search != nil {
		var err error
		if o.searched, err = x.runSearch(ctx, at.search, at.runs[0].place); err == nil && o.searched.winner == nil {
			err = fmt.Errorf("model %q: in every trial %w", at.runs[0].spec.Model.Name, train.ErrDiverged)
		}
		if err != nil {
			o.failed = slices.Repeat([]error{err}, len(at.runs))
			return o
		}
	}
	x.each(len(at.runs), func(i int) {
		r, s := at.runs[i], at.runs[i].spec
		if o.searched != nil {
			s, o.failed[i] = x.Checker.CheckWith(o.searched.winner.Document, r.changes...)
		}
		if o.failed[i] == nil {
			o.failed[i] = x.anywhere(ctx, s, 0, r, func() (err error) {
				o.scored[i], err = x.runOne(ctx, r, s)
				return err
			})
		}
	})
	return o
}

func failure(place results.Place, err error) results.Failure {
	if errors.Is(err, train.ErrDiverged) {
		return results.Failure{Place: place, Cause: "diverged"}
	}
	return results.Failure{Place: place, Cause: "error"}
}
