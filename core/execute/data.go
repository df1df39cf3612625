package execute

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/sdk"
)

// corpus is what a source and a task make of a spec: recordings, and their classes.
type corpus struct {
	sdk.Collection
	classes sdk.Classification
	spec    *spec.Spec
	// source and task are the plugins that made it.
	source, task host.Used

	// identify sets these. Each recording has the hash of its file, and that of its samples as cf32.
	fileHashes, sampleHashes []string
	digest                   string
	// others holds the hash of each file that a recording has besides its Path, and stamps how all files stood.
	others [][]results.File
	stamps store.Stamps
	// bursts is set by findBursts.
	bursts [][]activity.Burst
}

// data is a corpus, split and cut into windows.
type data struct {
	*dataset.Data
	corpus *corpus
	spec   *spec.Spec
	// further holds the test sets that other corpora give a model trained on this.
	further []*data
}

// openSamples opens a source whose recordings are to be used, and so must have no faults.
func (r *Runner) openSamples(ctx context.Context, source spec.Plugin, seed uint64) (*dataset.Samples, error) {
	samples, err := r.openAnySamples(ctx, source, seed)
	if err != nil {
		return nil, err
	}
	for _, recording := range samples.Recordings {
		if err := refuse(recording, recording.Faults); err != nil {
			samples.Close()
			return nil, err
		}
	}
	return samples, nil
}

// refuse turns the first of a recording's faults, if it has any, into an error.
func refuse(recording sdk.Recording, faults []string) error {
	if len(faults) == 0 {
		return nil
	}
	return sdk.ConfigErrorf("", "%s: %s", cmp.Or(recording.Where(), recording.Name), faults[0])
}

// openAnySamples opens a source, and passes on what it has to say.
func (r *Runner) openAnySamples(ctx context.Context, source spec.Plugin, seed uint64) (*dataset.Samples, error) {
	samples, err := dataset.Open(ctx, r.Host, source, seed)
	if err != nil {
		return nil, err
	}
	if missing := samples.Source.Missing; len(missing) > 0 {
		r.Progress.Once("This is not the whole of %s: %s.", samples.Source.Name, strings.Join(missing, "; "))
	}
	for _, note := range samples.Source.Notes {
		r.Progress.Once("%s", note)
	}
	return samples, nil
}

// corpusOf asks the source and the task, once for all the runs that share them. It reads no samples.
func (p *Plan) corpusOf(ctx context.Context, s *spec.Spec) (*corpus, error) {
	key := spec.Show([]any{s.Resolved["source"], s.Resolved["task"], s.Seed})
	if known := p.corpora[key]; known != nil {
		return known, nil
	}
	samples, err := p.openSamples(ctx, s.Source, s.Seed)
	if err != nil {
		return nil, s.Blame("source", err)
	}
	defer samples.Close()
	source := samples.Source
	if clashes := dataset.Clashes(source.Recordings); len(clashes) > 0 {
		return nil, s.Blame("source", refuse(source.Recordings[clashes[0].Recording], []string{clashes[0].Phrase}))
	}
	task, err := p.Host.Classify(ctx, s.Task.Use, dataset.Items(source.Recordings))
	if err != nil {
		return nil, s.Blame("task", err)
	}
	p.corpora[key] = &corpus{Collection: source.Collection, classes: task.Classification, spec: s, source: source.Used(), task: task.Used}
	return p.corpora[key], nil
}

// dataOf splits a spec's corpus, once for all the runs that share the split.
func (p *Plan) dataOf(ctx context.Context, s *spec.Spec) (*data, error) {
	c, err := p.corpusOf(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, known := range p.datasets {
		if known.corpus == c && known.spec.Windows == s.Windows && known.spec.Calibration == s.Calibration && spec.Show(known.spec.Split) == spec.Show(s.Split) {
			return known, nil
		}
	}
	split, err := dataset.New(s, c.Recordings, c.classes)
	if err != nil {
		return nil, s.Blame("", err)
	}
	d := &data{Data: split, corpus: c, spec: s}
	p.datasets = append(p.datasets, d)
	return d, nil
}

// furtherOf returns the test set that a spec's corpus gives a model trained on d.
func (p *Plan) furtherOf(ctx context.Context, s *spec.Spec, d *data) (*data, error) {
	c, err := p.corpusOf(ctx, s)
	if err != nil {
		return nil, err
	}
	for _, known := range append([]*data{d}, d.further...) {
		if known.corpus == c {
			return known, nil
		}
	}
	test, err := d.Further(s, c.Recordings, c.classes)
	if err != nil {
		return nil, s.Blame("tests", err)
	}
	d.further = append(d.further, &data{Data: test, corpus: c, spec: s})
	return d.further[len(d.further)-1], nil
}

// checkCopies refuses copies of a file that would leak into a test set. The corpora must be identified.
func (d *data) checkCopies() error {
	err := d.spec.Blame("", d.CheckCopies(d.corpus.sampleHashes))
	for _, test := range d.further {
		err = cmp.Or(err, test.spec.Blame("", d.CheckFurtherCopies(d.corpus.sampleHashes, test.Data, test.corpus.sampleHashes)))
	}
	return err
}

func (c *corpus) provenance() []results.Recording {
	recordings := make([]results.Recording, len(c.Recordings))
	for i, r := range c.Recordings {
		recordings[i] = results.Recording{Name: r.Name, Path: r.Path, SHA256: c.fileHashes[i], Files: c.others[i], Samples: r.Samples, Labels: r.Labels}
	}
	return recordings
}

func (d *data) windowCounts() results.Windows {
	return results.Windows{Train: d.Count(dataset.Train), Validation: d.Count(dataset.Validation), Test: d.Count(dataset.Test), Idle: d.Idle}
}

// published returns the paper's figures that s names, or else a note on why they do not apply.
func (d *data) published(s *spec.Spec) (*spec.Paper, []string, error) {
	paper, err := s.Paper()
	reason := strings.Join(d.corpus.Missing, "; ")
	switch {
	case paper == nil:
		return nil, nil, err
	case d.Simulated():
		reason = "these recordings are simulated"
	case d.corpus.Name != paper.Collection:
		reason = "these recordings are not from the source for it"
	case reason == "":
		return paper, nil, nil
	}
	return nil, []string{fmt.Sprintf("The published figures are left out, as they are for the whole of %s: %s.", paper.Collection, reason)}, nil
}

// served reports whether the source serves the samples, which lie in no plain file.
func (c *corpus) served() bool { return c.Recordings[0].Path == "" }
