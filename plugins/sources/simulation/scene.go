package simulation

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// mostMakers bounds the memory in use on a machine with many cores: making 10 ms takes about 25 MB.
	mostMakers = 4
	// collectSamples is how much is made between two garbage collections. Left alone, the scratch of many
	// waveforms would double the heap.
	collectSamples = 150_000
)

// signal fills out, of the shape {samples, 2, streams}, with a recording from the sample at offset on.
type signal func(out []float32, offset int64, snrDB float64)

// scene is a preset's recordings. It makes each one's signal when that is first asked for, and keeps it.
type scene struct {
	recordings []sdk.Recording
	takes      []*take
	// making is held by the one call that may make signals.
	making      *semaphore.Weighted
	uncollected atomic.Int64 // Samples made since the last garbage collection.
}

// take is the way to one recording's signal.
type take struct {
	make   func() signal
	signal atomic.Pointer[signal]
}

func newScene() *scene { return &scene{making: semaphore.NewWeighted(1)} }

func (s *scene) add(recording sdk.Recording, makeSignal func() signal) {
	recording.Simulated = true
	s.recordings, s.takes = append(s.recordings, recording), append(s.takes, &take{make: makeSignal})
}

// prepare makes the signals that the spans lack, side by side.
func (s *scene) prepare(ctx context.Context, spans []sdk.Span) error {
	if len(s.missing(spans)) == 0 {
		return ctx.Err()
	}
	if err := s.making.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.making.Release(1)

	var makers errgroup.Group
	makers.SetLimit(min(runtime.GOMAXPROCS(0), mostMakers))
	for recording := range s.missing(spans) { // Another call may have made some meanwhile.
		makers.Go(func() error {
			if ctx.Err() == nil {
				s.makeSignal(recording)
			}
			return ctx.Err()
		})
	}
	return makers.Wait()
}

func (s *scene) makeSignal(recording int32) {
	t := s.takes[recording]
	t.signal.Store(new(t.make()))
	if s.uncollected.Add(s.recordings[recording].Samples) >= collectSamples {
		s.uncollected.Store(0)
		runtime.GC()
	}
}

func (s *scene) missing(spans []sdk.Span) map[int32]bool {
	recordings := map[int32]bool{}
	for _, span := range spans {
		if s.takes[span.Recording].signal.Load() == nil {
			recordings[span.Recording] = true
		}
	}
	return recordings
}
