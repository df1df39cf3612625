package execute

import (
	"context"
	"errors"
	"fmt"

	"rf-exp.example/rf-exp.git/core/search"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// mostAttempts is how often a trial is drawn before its space counts as one in which nothing builds.
	mostAttempts = 1000
	// sampledTrials is the number of trials from which a plan guesses a search's cost.
	sampledTrials = 8
)

// searchPlan is a search that its plugins have accepted.
type searchPlan struct {
	spec     *spec.Spec
	data     *data
	space    search.Space
	schedule search.Schedule
	// typical holds the mean cost of the first few trials.
	typical sdk.Description
}

// drawn is a trial's configuration.
type drawn struct {
	spec    *spec.Spec
	outline outline
	redraws int
	// checkpoint is the key of its training, once that has begun.
	checkpoint string
}

// planSearch checks a spec's search. It also returns a drawn spec, to stand in for the winner.
func (p *Plan) planSearch(ctx context.Context, s *spec.Spec) (plan *searchPlan, standIn *spec.Spec, err error) {
	plan = &searchPlan{spec: s, schedule: search.NewSchedule(*s.Search, s.Train.Epochs)}
	if plan.space, err = search.NewSpace(s); err != nil {
		return nil, nil, err
	}
	if plan.data, err = p.dataOf(ctx, s); err != nil {
		return nil, nil, err
	}
	samples := 1
	if known := p.likeSearch(plan); known != nil {
		plan.typical = known.typical
	} else {
		if err := p.checkEdges(ctx, plan); err != nil {
			return nil, nil, err
		}
		samples = min(sampledTrials, plan.schedule.Trials())
	}
	var sum sdk.Description
	for trial := samples - 1; trial >= 0; trial-- {
		d, err := p.draw(ctx, plan, trial)
		if err != nil {
			return nil, nil, err
		}
		standIn, sum.SecondsPerWindow, sum.SavedBytes = d.spec, sum.SecondsPerWindow+d.outline.SecondsPerWindow, sum.SavedBytes+d.outline.SavedBytes
	}
	if plan.typical.SavedBytes == 0 {
		plan.typical = sdk.Description{SecondsPerWindow: sum.SecondsPerWindow / float64(samples), SavedBytes: sum.SavedBytes / int64(samples)}
	}
	return plan, standIn, nil
}

// likeSearch returns an earlier point's search over the same space and shapes, if there is one.
func (p *Plan) likeSearch(plan *searchPlan) *searchPlan {
	key := func(s *searchPlan) string {
		return spec.Show([]any{s.spec.Resolved["search"], s.spec.Resolved["features"], s.spec.Resolved["model"], s.data.Shape})
	}
	for _, at := range p.points {
		if at.search != nil && key(at.search) == key(plan) {
			return at.search
		}
	}
	return nil
}

// checkEdges refuses a space with a value that a schema or a feature cannot take. Redrawing would hide
// such a fault, and search less than the user asked for.
func (p *Plan) checkEdges(ctx context.Context, plan *searchPlan) error {
	for _, changes := range plan.space.Edges() {
		s, err := p.Checker.CheckWith(plan.spec.Document, changes...)
		if err != nil {
			return err
		}
		features, err := train.BuildFeatures(ctx, p.Host, s, plan.data.Shape)
		if err != nil {
			return err
		}
		features.Release()
	}
	return nil
}

// draw returns the first of a trial's draws that can be built.
func (p *Plan) draw(ctx context.Context, plan *searchPlan, trial int) (d drawn, err error) {
	for ; d.redraws < mostAttempts; d.redraws++ {
		d.spec, err = p.Checker.CheckWith(plan.spec.Document, plan.space.Draw(plan.spec.TrainSeed(), trial, d.redraws)...)
		if err == nil {
			d.outline, err = p.outlineOf(ctx, d.spec, plan.data)
		}
		if _, refused := errors.AsType[*spec.Error](err); !refused {
			return d, err
		}
	}
	last, _ := errors.AsType[*spec.Error](err)
	return d, plan.spec.Blame("search.space", &sdk.ConfigError{
		Message: fmt.Sprintf("none of %d draws could be built; change the space. The last was refused at %s: %s", mostAttempts, last.Path, last.Message),
	})
}
