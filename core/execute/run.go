package execute

import (
	"context"
	"maps"
	"os"
	"slices"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
)

// outcome is all that one run adds to the output folder.
type outcome struct {
	run        results.Run
	provenance results.RunProvenance
	model      results.Model
	weights    string // a path in the cache
}

// withTrainer starts a spec's plugins, opens its checkpoint, and lends them to work.
func (r *Runner) withTrainer(ctx context.Context, cache *store.Cache, name string, s *spec.Spec, d *data, work func(*train.Trainer, []results.Plugin) error) error {
	samples, err := r.openSamples(ctx, s)
	if err != nil {
		return err
	}
	defer samples.Close()
	pipeline, err := train.Build(ctx, r.Host, s, d.Shape, d.Head)
	if err != nil {
		return err
	}
	defer pipeline.Release()
	plugins, err := identifyPlugins(ctx, cache, d, pipeline)
	if err != nil {
		return err
	}
	key, err := runKey(ctx, cache, s, d, plugins, pipeline.Network.KernelPath)
	if err != nil {
		return err
	}
	checkpoint, err := cache.OpenCheckpoint(ctx, key, func() { r.Progress.Printf("%s: waiting for another run of the same training", name) })
	if err != nil {
		return err
	}
	defer checkpoint.Close()
	trainer := &train.Trainer{Name: name, Spec: s, Data: d.Data, Samples: samples, Pipeline: pipeline, Checkpoint: checkpoint, Progress: r.Progress}
	trainer.Restore()
	return work(trainer, plugins)
}

func identifyPlugins(ctx context.Context, cache *store.Cache, d *data, pipeline *train.Pipeline) ([]results.Plugin, error) {
	used := slices.Clone(d.plugins)
	for _, step := range pipeline.Steps {
		used = append(used, pluginOf(step))
	}
	var plugins []results.Plugin
	for _, p := range append(used, pluginOf(pipeline.Network)) {
		hash, err := cache.HashProgram(ctx, p.Program)
		if err != nil {
			return nil, err
		}
		plugins = append(plugins, results.Plugin{Kind: p.Kind, Name: p.Name, ProgramSHA256: hash, Threads: p.threads})
	}
	return plugins, nil
}

// runKey covers all that decides a run's numbers, and nothing else.
func runKey(ctx context.Context, cache *store.Cache, s *spec.Spec, d *data, plugins []results.Plugin, kernelPath string) (string, error) {
	runner, err := os.Executable()
	if err != nil {
		return "", err
	}
	programs := make([]string, 1, 1+len(plugins))
	if programs[0], err = cache.HashProgram(ctx, runner); err != nil {
		return "", err
	}
	for _, p := range plugins {
		programs = append(programs, p.ProgramSHA256)
	}
	settings := maps.Clone(s.Portable)
	delete(settings, "name")
	delete(settings, "published")
	return store.Digest(settings, d.digest, programs, kernelPath), nil
}

// runOne trains a spec's model, or takes it from the cache, and scores it on the test set.
func (r *Runner) runOne(ctx context.Context, cache *store.Cache, name string, s *spec.Spec, d *data) (o outcome, err error) {
	paper, notes, err := d.published(s)
	if err != nil {
		return o, err
	}
	err = r.withTrainer(ctx, cache, name, s, d, func(t *train.Trainer, plugins []results.Plugin) error {
		cached := len(t.State.Epochs)
		if err := t.Fit(ctx); err != nil {
			return err
		}
		test, err := t.Test(ctx)
		counts := d.windowCounts()
		o = outcome{
			run: results.Run{
				Model: s.Model.Name, Parameters: t.Pipeline.Network.Parameters(), Simulated: d.Simulated(), DataSHA256: d.digest,
				Split: d.Split, Windows: counts, Notes: slices.Concat(d.Notes, notes), Epochs: t.State.Epochs, Test: test, Published: paper,
			},
			provenance: results.RunProvenance{
				KernelPath: t.Pipeline.Network.KernelPath, Plugins: plugins, CachedEpochs: cached,
				TrainSeconds: t.State.TrainSeconds, TrainWindows: len(t.State.Epochs) * counts.Train, EpochSeconds: t.State.EpochSeconds,
			},
			model: results.Model{
				Format: results.Format, Simulated: d.Simulated(), Classes: d.Head.Classes, Window: d.Shape, SampleRatesHz: d.TrainingRates(), Spec: s.Portable,
			},
			weights: t.Weights(),
		}
		return err
	})
	return o, err
}
