package recfile

import (
	"cmp"
	"slices"
	"sort"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/sdk"
)

// segment sets the stretches that windows may come from: those that rf-exp stored, or else those with one
// annotated label, or else all between retunes and gaps.
func (f *Found) segment(meta sigmf.Meta, label string) {
	runs := unbrokenRuns(meta.Captures, f.Samples)
	var stored, annotated []sdk.Segment
	for _, a := range meta.Annotations {
		s := sdk.Segment{Start: int64(a.Start), Samples: int64(a.Samples), Labels: a.Labels}
		if s.Samples == 0 {
			s.Samples = captureEnd(meta.Captures, s.Start, f.Samples) - s.Start
		}
		if s.Samples = min(s.Samples, f.Samples-s.Start); s.Samples <= 0 {
			continue
		}
		if a.Segment {
			stored = append(stored, s)
		} else if label != "" && a.Label != "" {
			s.Labels = sdk.Labels{label: string(a.Label)}
			annotated = append(annotated, s)
		}
	}
	switch {
	case len(stored) > 0:
		f.Segments, _ = withoutClashes(stored)
	case len(annotated) > 0:
		single, clashed := withoutClashes(annotated)
		f.Segments = within(single, runs)
		switch {
		case len(f.Segments) == 0:
			f.fault("its annotations overlap everywhere with different labels, so no stretch has one class; set `annotations: false`, and label the whole file")
		case clashed:
			f.remark("has annotations that overlap with different labels, and those stretches are left out")
		case len(f.Segments) > 1 || f.Segments[0].Samples < f.Samples:
			f.remark("is used only where an annotation labels it; `annotations: false` takes all of it")
		}
	case len(runs) > 1:
		f.Segments = runs
	}
}

func captureEnd(captures []sigmf.Capture, sample, samples int64) int64 {
	next := sort.Search(len(captures), func(i int) bool { return int64(captures[i].Start) > sample })
	if next == len(captures) {
		return samples
	}
	return int64(captures[next].Start)
}

// unbrokenRuns cuts a recording wherever the receiver was retuned or dropped samples.
func unbrokenRuns(captures []sigmf.Capture, samples int64) []sdk.Segment {
	dropped := func(c sigmf.Capture) sigmf.Number {
		if c.GlobalIndex == nil {
			return 0
		}
		return *c.GlobalIndex - c.Start
	}
	runs := []sdk.Segment{{Samples: samples}}
	for i := 1; i < len(captures); i++ {
		before, c, last := captures[i-1], captures[i], &runs[len(runs)-1]
		if start := int64(c.Start); start > last.Start && start < samples && (before.CenterHz != c.CenterHz || dropped(before) != dropped(c)) {
			last.Samples = start - last.Start
			runs = append(runs, sdk.Segment{Start: start, Samples: samples - start})
		}
	}
	return runs
}

// withoutClashes gives, in order, the stretches that one set of labels covers alone. Overlaps with the
// same labels join. It reports whether any overlap had different ones.
func withoutClashes(all []sdk.Segment) (single []sdk.Segment, clashed bool) {
	type edge struct {
		at, step int64
		labels   sdk.Labels
	}
	var edges []edge
	for _, s := range all {
		edges = append(edges, edge{s.Start, 1, s.Labels}, edge{s.Start + s.Samples, -1, s.Labels})
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.step, b.step)) })
	depth, open, since := map[string]int64{}, map[string]sdk.Labels{}, int64(0)
	for _, e := range edges {
		key := e.labels.String()
		if depth[key] += e.step; depth[key] != max(0, e.step) {
			continue // The same labels stay open.
		}
		if clashed = clashed || len(open) > 1 && e.at > since; len(open) == 1 && e.at > since {
			for _, labels := range open {
				single = append(single, sdk.Segment{Start: since, Samples: e.at - since, Labels: labels})
			}
		}
		if since, open[key] = e.at, e.labels; e.step < 0 {
			delete(open, key)
		}
	}
	return single, clashed
}

// within cuts ordered segments at the ends of runs, which cover the recording.
func within(segments, runs []sdk.Segment) (cut []sdk.Segment) {
	for _, s := range segments {
		for s.Samples > 0 {
			room := runs[0].Start + runs[0].Samples - s.Start
			if room <= 0 {
				runs = runs[1:]
				continue
			}
			cut = append(cut, sdk.Segment{Start: s.Start, Samples: min(room, s.Samples), Labels: s.Labels})
			s.Start, s.Samples = s.Start+room, s.Samples-room
		}
	}
	return cut
}
