package dataset

import (
	"cmp"
	"context"
	"slices"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// Excerpt is a stretch of a recording.
type Excerpt struct {
	Recording      int
	Start, Samples int64
}

// Middle is the middle of the excerpt, at most so many samples long.
func (e Excerpt) Middle(most int64) Excerpt {
	samples := min(e.Samples, most)
	return Excerpt{Recording: e.Recording, Start: e.Start + (e.Samples-samples)/2, Samples: samples}
}

// Specimens gives each class's longest stretch, and the first of equals. One that it lacks is empty.
func Specimens(recordings []sdk.Recording, classes sdk.Classification) []Excerpt {
	longest := make([]Excerpt, len(classes.Head.Classes))
	for i, s := range stretches(recordings) {
		if class := classes.Targets[i]; s.samples > longest[class].Samples {
			longest[class] = Excerpt{Recording: int(s.recording), Start: s.start, Samples: s.samples}
		}
	}
	return longest
}

// Sample picks up to most recordings, in order. It takes from each class in turn, and the same on every call.
func Sample(recordings []sdk.Recording, classes sdk.Classification, most int) []int {
	all := stretches(recordings)
	for i := range all {
		all[i].class = classes.Targets[i]
	}
	all = slices.CompactFunc(all, func(a, b stretch) bool { return a.recording == b.recording })
	shuffle(all, random.New(0, "sample"))
	turns, taken := make([]int, len(recordings)), map[int32]int{}
	var picked []int
	for _, s := range all {
		turns[s.recording], picked = taken[s.class], append(picked, int(s.recording))
		taken[s.class]++
	}
	slices.SortStableFunc(picked, func(a, b int) int { return cmp.Compare(turns[a], turns[b]) })
	return slices.Sorted(slices.Values(picked[:min(most, len(picked))]))
}

// FirstStream reads an excerpt's first stream as I + jQ. It gives nil if any sample is not finite.
func (s *Samples) FirstStream(ctx context.Context, h *host.Host, e Excerpt) ([]complex128, error) {
	streams := s.Recordings[e.Recording].Streams
	scope := h.NewScope()
	defer scope.Free()
	defer s.Unmap(e.Recording)
	spans, values := host.Alloc[sdk.Span](scope, 1), host.Alloc[float32](scope, int(e.Samples)*2*streams)
	if err := scope.Err(); err != nil {
		return nil, err
	}
	spans.Values[0] = sdk.Span{Offset: e.Start, Recording: int32(e.Recording), Samples: int32(e.Samples)}
	if err := s.Read(ctx, spans, values); err != nil || !Finite(values.Values) {
		return nil, err
	}
	x := make([]complex128, e.Samples)
	for i := range x {
		x[i] = complex(float64(values.Values[2*i*streams]), float64(values.Values[(2*i+1)*streams]))
	}
	return x, nil
}
