package execute

import (
	"context"
	"slices"

	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk"
)

// Plan is a spec that its plugins have accepted.
type Plan struct {
	Spec    *spec.Spec
	data    *data
	outline report.Outline
}

// Plan checks all that can be checked without reading samples.
func (r *Runner) Plan(ctx context.Context, document *spec.Document) (*Plan, error) {
	s, err := r.Checker.Check(document)
	if err != nil {
		return nil, err
	}
	d, err := r.planData(ctx, s)
	if err != nil {
		return nil, err
	}
	outline, err := r.outline(ctx, s, d)
	return &Plan{Spec: s, data: d, outline: outline}, err
}

// outline builds a spec's features and model, to see that they fit.
func (r *Runner) outline(ctx context.Context, s *spec.Spec, d *data) (report.Outline, error) {
	pipeline, err := train.Build(ctx, r.Host, s, d.Shape, d.Head)
	if err != nil {
		return report.Outline{}, err
	}
	defer pipeline.Release()
	stages := []sdk.Layer{{Name: "window", Output: d.Shape}}
	for _, step := range pipeline.Steps {
		stages = append(stages, sdk.Layer{Name: step.Entry().Name, Output: step.Output})
	}
	return report.Outline{
		Model: s.Model.Name, Split: d.Split, Simulated: d.Simulated(), Recordings: len(d.Recordings), Classes: d.Head.Classes,
		Windows: d.windowCounts(), Notes: d.Notes, Stages: slices.Concat(stages, pipeline.Network.Layers),
	}, nil
}

// Tables shows what the plan will do.
func (p *Plan) Tables() []report.Table { return []report.Table{p.outline.Table()} }

// ReadData reads the plan's recordings as a first run does, and returns the cache that it used.
func (r *Runner) ReadData(ctx context.Context, plan *Plan) (*store.Cache, error) {
	cache, err := store.OpenCache()
	if err != nil {
		return nil, err
	}
	return cache, r.identify(ctx, cache, plan.data)
}
