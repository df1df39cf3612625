package simulation

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/sdk"
)

// mostMakers bounds the memory in use on a machine with many cores: making a waveform takes about 25 MB.
const mostMakers = 4

// reader makes each recording's reception when it is first asked for, and keeps it.
type reader struct {
	recordings []sdk.Recording
	receive    func(recording int) *channel.Reception
	receptions []atomic.Pointer[channel.Reception]
	// making is held by the one call that may make receptions.
	making *semaphore.Weighted
}

func newReader(recordings []sdk.Recording, receive func(recording int) *channel.Reception) *reader {
	return &reader{recordings, receive, make([]atomic.Pointer[channel.Reception], len(recordings)), semaphore.NewWeighted(1)}
}

func (r *reader) Read(ctx context.Context, req sdk.ReadRequest) error {
	if err := r.check(req); err != nil {
		return err
	}
	if err := r.prepare(ctx, req.Spans); err != nil {
		return err
	}
	out := req.Out
	for _, span := range req.Spans {
		values := 2 * int(span.Samples)
		r.receptions[span.Recording].Load().Read(out[:values], span.Offset)
		out = out[values:]
	}
	return nil
}

func (r *reader) check(req sdk.ReadRequest) error {
	values := 0
	for _, span := range req.Spans {
		if span.Recording < 0 || int(span.Recording) >= len(r.recordings) {
			return fmt.Errorf("there is no recording %d among the %d simulated", span.Recording, len(r.recordings))
		}
		recording := &r.recordings[span.Recording]
		if span.Offset < 0 || span.Samples < 0 || span.Offset > recording.Samples-int64(span.Samples) {
			return fmt.Errorf("%d samples from %d lie outside the %d of %s", span.Samples, span.Offset, recording.Samples, recording.Name)
		}
		values += 2 * int(span.Samples)
	}
	if values > len(req.Out) {
		return fmt.Errorf("the spans hold %d values, but there is room for %d", values, len(req.Out))
	}
	return nil
}

// prepare makes the receptions that the spans lack, side by side.
func (r *reader) prepare(ctx context.Context, spans []sdk.Span) error {
	if len(r.missing(spans)) == 0 {
		return ctx.Err()
	}
	if err := r.making.Acquire(ctx, 1); err != nil {
		return err
	}
	defer r.making.Release(1)

	var makers errgroup.Group
	makers.SetLimit(min(runtime.GOMAXPROCS(0), mostMakers))
	for recording := range r.missing(spans) { // Another call may have made some meanwhile.
		makers.Go(func() error {
			if ctx.Err() == nil {
				r.receptions[recording].Store(r.receive(recording))
				runtime.GC() // Left alone, the scratch of many waveforms would double the heap.
			}
			return ctx.Err()
		})
	}
	return makers.Wait()
}

func (r *reader) missing(spans []sdk.Span) map[int]bool {
	recordings := map[int]bool{}
	for _, span := range spans {
		if r.receptions[span.Recording].Load() == nil {
			recordings[int(span.Recording)] = true
		}
	}
	return recordings
}
