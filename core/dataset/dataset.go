// Package dataset cuts recordings into class-balanced windows, splits them so that no sample lies in
// two parts, and reads them.
//
// A fault of the spec is an [sdk.ConfigError] whose path starts at the top of the spec.
package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// Part is one side of a split.
type Part int

// The parts.
const (
	Train Part = iota
	Validation
	Test
	parts
)

// Phase is the phase of a batch from this part.
func (p Part) Phase() sdk.Phase {
	return [parts]sdk.Phase{sdk.PhaseTrain, sdk.PhaseValidation, sdk.PhaseTest}[p]
}

// Window is one example: where it starts, and its class.
type Window struct {
	Offset    int64
	Recording int32
	Class     int32
}

// Data is a split data set. It holds no samples.
type Data struct {
	Recordings []sdk.Recording
	Head       sdk.Head
	Views      []sdk.View
	// Shape is that of a window as it is read.
	Shape sdk.Shape
	// Split names the split, for the head of a table.
	Split string
	// Notes tell what a reader of the results should know about the windows.
	Notes []string
	// Idle counts the windows that were left out as idle air, had they been laid end to end.
	Idle int

	spec   *spec.Spec
	pools  []pool
	quotas quotas
	// strangers are tested as "unknown", a class after all the model's.
	strangers []stretch
	// trained is set in a further test set, to the data that the model was trained on.
	trained *Data
	// windows are placed on first use, since a plan needs only their counts.
	placing sync.Once
	windows [parts][]Window

	// resamplers has an entry for each recorded rate that windows are not read at.
	resamplers map[float64]*dsp.Resampler
	// ends has, for each recording whose one window is padded, the sample at which that window's own end.
	ends map[int32]int64
}

// stretch is a run of one recording's samples that has one class.
type stretch struct {
	recording, class int32
	start, samples   int64
	// span is the number of samples that one window reads.
	span   int64
	labels sdk.Labels
}

// Items lists what a task must classify: each segment of each recording.
func Items(recordings []sdk.Recording) []sdk.Item {
	var items []sdk.Item
	for _, s := range stretches(recordings) {
		items = append(items, sdk.Item{Name: recordings[s.recording].Name, Labels: s.labels})
	}
	return items
}

func stretches(recordings []sdk.Recording) []stretch {
	all := make([]stretch, 0, len(recordings))
	for i, r := range recordings {
		segments := r.Segments
		if len(segments) == 0 {
			segments = []sdk.Segment{{Samples: r.Samples}}
		}
		for _, s := range segments {
			labels := r.Labels
			if len(s.Labels) > 0 {
				labels = labels.With(s.Labels)
			}
			all = append(all, stretch{recording: int32(i), start: s.Start, samples: s.Samples, labels: labels})
		}
	}
	return all
}

// New cuts and splits recordings, whose [Items] a task has classified.
func New(s *spec.Spec, recordings []sdk.Recording, classes sdk.Classification) (*Data, error) {
	d := &Data{Recordings: recordings, Head: classes.Head, Views: classes.Views, Split: splitName(s.Split), spec: s}
	if len(d.Head.Classes) < 2 {
		return nil, sdk.ConfigErrorf("task", "the recordings have only the class %q, and a model needs two or more; add recordings, or choose another task", d.Head.Classes[0])
	}
	if err := d.setShape(s.Windows); err != nil {
		return nil, err
	}
	usable := d.usableStretches(classes.Targets)
	if class, ok := d.absentClass(usable); ok {
		return nil, sdk.ConfigErrorf("windows.length", "no recording of class %q is long enough for a window of %d samples; shorten the window", class, d.Shape[0])
	}
	usable, err := d.setUnknownAside(usable)
	if err != nil {
		return nil, err
	}
	if d.pools, err = (splitter{Data: d, Split: s.Split, seed: s.Seed}).divide(usable); err != nil {
		if blame, ok := errors.AsType[*sdk.ConfigError](err); ok && len(d.Notes) > 0 {
			blame.Message += ". " + strings.Join(d.Notes, " ")
		}
		return nil, err
	}
	if err := d.checkSharing(); err != nil {
		return nil, err
	}
	if rates, tied := distinctRates(d.TrainingRates()); tied {
		d.Notes = append(d.Notes, fmt.Sprintf("The classes differ in sample rate (%s), which a model can use to tell them apart.", rateList(rates)))
	}
	if slices.ContainsFunc(d.sides(), func(s sides) bool { return s.has(Train) && s.has(Test) }) {
		d.Notes = append(d.Notes, "The test windows come from recordings that were also trained on, so the scores may not hold for new recordings.")
	}
	return d, d.countWindows()
}

// usableStretches returns the stretches that can hold a window.
func (d *Data) usableStretches(targets []int32) []stretch {
	usable := make([]stretch, 0, len(targets))
	var short []string
	for i, s := range stretches(d.Recordings) {
		s.class, s.span = targets[i], int64(d.span(s.recording))
		if s.samples >= s.span {
			usable = append(usable, s)
		} else {
			short = append(short, d.Recordings[s.recording].Name)
		}
	}
	if len(short) > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("Left out, as shorter than a window: all or part of %s.", words.Few(slices.Compact(short))))
	}
	return usable
}

// byClass groups stretches by class index.
func (d *Data) byClass(all []stretch) [][]stretch {
	grouped := make([][]stretch, len(d.Head.Classes))
	for _, s := range all {
		grouped[s.class] = append(grouped[s.class], s)
	}
	return grouped
}

// absentClass names the first class that none of the stretches has.
func (d *Data) absentClass(all []stretch) (string, bool) {
	i := slices.IndexFunc(d.byClass(all), func(of []stretch) bool { return len(of) == 0 })
	return d.Head.Classes[max(i, 0)], i >= 0
}

// Simulated reports whether any of the recordings is simulated.
func (d *Data) Simulated() bool {
	return slices.ContainsFunc(d.Recordings, func(r sdk.Recording) bool { return r.Simulated })
}
