package execute

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
)

// data is a spec's split data set, and what identifies it.
type data struct {
	*dataset.Data
	spec *spec.Spec
	// collection and missing are the source's word on which published data set this is.
	collection string
	missing    []string
	plugins    []plugin

	// hashes and digest are set by identify.
	hashes []string
	digest string
}

// plugin is a plugin that took part in a run.
type plugin struct {
	host.Entry
	threads int
}

func pluginOf(process interface {
	Entry() host.Entry
	Threads() int
}) plugin {
	return plugin{process.Entry(), process.Threads()}
}

func (r *Runner) openSamples(ctx context.Context, s *spec.Spec) (*dataset.Samples, error) {
	samples, err := dataset.Open(ctx, r.Host, s.Source, s.Seed)
	return samples, s.Blame("source", err)
}

// planData asks the source and the task, and splits. It reads no samples.
func (r *Runner) planData(ctx context.Context, s *spec.Spec) (*data, error) {
	samples, err := r.openSamples(ctx, s)
	if err != nil {
		return nil, err
	}
	defer samples.Close()
	if len(samples.Missing) > 0 {
		r.Progress.Printf("This is not the whole of %s: %s.", samples.Name, strings.Join(samples.Missing, "; "))
	}
	task, err := r.Host.Classify(ctx, s.Task.Use, dataset.Items(samples.Recordings))
	if err != nil {
		return nil, s.Blame("task", err)
	}
	split, err := dataset.New(s, samples.Recordings, task.Classification)
	if err != nil {
		return nil, s.Blame("", err)
	}
	return &data{Data: split, spec: s, collection: samples.Name, missing: samples.Missing, plugins: []plugin{pluginOf(samples), pluginOf(task)}}, nil
}

// identify hashes the recordings' files, and refuses copies that would leak across the split.
func (r *Runner) identify(ctx context.Context, cache *store.Cache, d *data) error {
	d.hashes = make([]string, len(d.Recordings))
	var total int64
	for _, recording := range d.Recordings {
		total += recording.Samples
	}
	task := r.Progress.Start("hashing the recordings", total)
	defer task.End()
	var counting sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	portable := slices.Clone(d.Recordings)
	for i, recording := range d.Recordings {
		if portable[i].Path = ""; recording.Path == "" {
			continue
		}
		group.Go(func() (err error) {
			if d.hashes[i], err = cache.HashFile(ctx, recording.Path); err == nil {
				counting.Lock()
				defer counting.Unlock()
				task.Add(recording.Samples)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	// The samples that a plugin serves have no hash, and follow from its configuration and the seed.
	var origin any
	if d.Recordings[0].Path == "" {
		origin = []any{d.spec.Portable["source"], d.spec.Seed}
	}
	d.digest = store.Digest(portable, d.hashes, origin)
	return d.spec.Blame("", d.CheckCopies(d.hashes))
}

func (d *data) windowCounts() results.Windows {
	return results.Windows{Train: len(d.Windows[dataset.Train]), Validation: len(d.Windows[dataset.Validation]), Test: len(d.Windows[dataset.Test])}
}

func (d *data) provenance() []results.Recording {
	recordings := make([]results.Recording, len(d.Recordings))
	for i, r := range d.Recordings {
		recordings[i] = results.Recording{Name: r.Name, Path: r.Path, SHA256: d.hashes[i], Samples: r.Samples, Labels: r.Labels}
	}
	return recordings
}

// published returns the paper's figures that s names, or else a note on why they do not apply.
func (d *data) published(s *spec.Spec) (*spec.Paper, []string, error) {
	paper, err := s.Paper()
	var reason string
	switch {
	case paper == nil:
		return nil, nil, err
	case d.Simulated():
		reason = "these recordings are simulated"
	case d.collection != paper.Collection:
		reason = "these recordings are not from the source for it"
	case len(d.missing) > 0:
		reason = strings.Join(d.missing, "; ")
	default:
		return paper, nil, nil
	}
	return nil, []string{fmt.Sprintf("The published figures are left out, as they are for the whole of %s: %s.", paper.Collection, reason)}, nil
}
