package execute

import (
	"context"
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/survey"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/internal/words"
)

// These keep a large study's figures to a few seconds.
const (
	mostMaps        = 3
	mostSignals     = 24
	mostLoopChecks  = 128
	mostServedLoops = 12 // A source may have to make or unpack each recording that is read.
	mostLoopsNamed  = 6
)

// runDetails is what one run adds to details.json.
type runDetails struct {
	results.RunDetails
	set     results.TestSet
	signals []results.Signal
}

// surveyed is what a look at a corpus's samples found.
type surveyed struct {
	Loops   results.Loops
	Signals []results.Signal
}

// examine adds to a scored run all that its report needs besides the scores.
func (x *session) examine(ctx context.Context, t *train.Trainer, r *run, o *scored) error {
	d, set := r.data, r.data.TestSet()
	o.details.TestSet, o.details.set = store.Digest(d.corpus.digest, set.Digest()), set.TestSet
	found, err := x.survey(ctx, d, o.provenance.Plugins[0])
	if err != nil {
		return fmt.Errorf("looking for loops: %w", err)
	}
	audit, notes := d.Audit()
	audit.Loops = found.Loops
	o.run.Audit, o.run.Notes = audit, slices.Concat(o.run.Notes, notes, loopNotes(found.Loops))
	if !x.isMapped(r) {
		return nil
	}
	o.details.signals = found.Signals
	o.details.Maps, err = t.Maps(ctx)
	return err
}

// isMapped picks a few runs from all over a study. Controls count only if there is room for them all.
func (p *Plan) isMapped(r *run) bool {
	var all, main []*run
	for _, at := range p.points {
		if at.runs[0].place.Repeat == 0 {
			all, main = append(all, at.runs...), append(main, at.runs[0])
		}
	}
	if len(all) > mostMaps {
		all = report.Spread(main, mostMaps)
	}
	return slices.Contains(all, r)
}

// survey reads some of a corpus, unless the cache holds what that gave before.
func (p *Plan) survey(ctx context.Context, d *data, source results.Plugin) (found surveyed, err error) {
	c := d.corpus
	entry, err := p.openEntry(ctx, c, "survey", source.Portable(), c.classes)
	if err != nil {
		return found, err
	}
	defer entry.Close()
	if entry.State(&found) {
		return found, nil
	}
	samples, err := d.Open(ctx, p.Host)
	if err != nil {
		return found, err
	}
	defer samples.Close()
	if found.Loops, err = p.findLoops(ctx, samples, c); err != nil {
		return found, err
	}
	for class, specimen := range dataset.Specimens(c.Recordings, c.classes) {
		if specimen.Samples == 0 || len(found.Signals) == mostSignals {
			continue
		}
		signal, err := p.signalOf(ctx, samples, specimen)
		if err != nil {
			return found, err
		}
		if signal != nil {
			signal.Class = c.classes.Head.Classes[class]
			found.Signals = append(found.Signals, *signal)
		}
	}
	return found, entry.Commit(found)
}

func (p *Plan) findLoops(ctx context.Context, samples *dataset.Samples, c *corpus) (loops results.Loops, err error) {
	most := mostLoopChecks
	if c.served() {
		most = mostServedLoops
	}
	for _, i := range dataset.Sample(c.Recordings, c.classes, most) {
		period, err := p.periodOf(ctx, samples, i)
		if err != nil {
			return loops, err
		}
		if loops.Checked++; period == 0 {
			continue
		}
		if loops.Found++; loops.Found <= mostLoopsNamed {
			loops.First = append(loops.First, results.Loop{Recording: c.Recordings[i].Name, PeriodSamples: period})
		}
	}
	return loops, nil
}

// periodOf is the number of samples after which a recording repeats, or 0.
func (r *Runner) periodOf(ctx context.Context, samples *dataset.Samples, recording int) (int, error) {
	described := samples.Recordings[recording]
	whole := dataset.Excerpt{Recording: recording, Samples: described.Samples}
	x, err := samples.FirstStream(ctx, r.Host, whole.Middle(survey.LoopSamples(described.SampleRateHz)))
	return survey.Period(x), err
}

// signalOf describes the middle of an excerpt, or gives nil if its samples are not finite.
func (r *Runner) signalOf(ctx context.Context, samples *dataset.Samples, e dataset.Excerpt) (*results.Signal, error) {
	x, err := samples.FirstStream(ctx, r.Host, e.Middle(survey.SignalSamples))
	if x == nil {
		return nil, err
	}
	recording := samples.Recordings[e.Recording]
	signal := &results.Signal{Recording: recording.Name, SampleRateHz: recording.SampleRateHz}
	survey.Describe(signal, x)
	return signal, nil
}

func loopNotes(loops results.Loops) []string {
	if loops.Found == 0 {
		return nil
	}
	first := loops.First[0]
	return []string{fmt.Sprintf("One waveform loops in %d of the %s checked (in %s, every %s), so a model could learn the payload.",
		loops.Found, words.Count(loops.Checked, "recording"), first.Recording, words.Count(first.PeriodSamples, "sample"))}
}
