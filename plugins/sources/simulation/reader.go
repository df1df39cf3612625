package simulation

import (
	"context"
	"fmt"

	"rf-exp.example/rf-exp.git/sdk"
)

// reader serves a scene at one SNR.
type reader struct {
	*scene
	snrDB float64
}

func (r reader) Read(ctx context.Context, req sdk.ReadRequest) error {
	if err := r.check(req); err != nil {
		return err
	}
	if err := r.prepare(ctx, req.Spans); err != nil {
		return err
	}
	out := req.Out
	for _, span := range req.Spans {
		read, values := *r.takes[span.Recording].signal.Load(), r.values(span)
		read(out[:values], span.Offset, r.snrDB)
		out = out[values:]
	}
	return nil
}

func (r reader) values(span sdk.Span) int {
	return int(span.Samples) * 2 * r.recordings[span.Recording].Streams
}

func (r reader) check(req sdk.ReadRequest) error {
	values := 0
	for _, span := range req.Spans {
		if span.Recording < 0 || int(span.Recording) >= len(r.recordings) {
			return fmt.Errorf("there is no recording %d among the %d simulated", span.Recording, len(r.recordings))
		}
		recording := &r.recordings[span.Recording]
		if span.Offset < 0 || span.Samples < 0 || span.Offset > recording.Samples-int64(span.Samples) {
			return fmt.Errorf("%d samples from %d lie outside the %d of %s", span.Samples, span.Offset, recording.Samples, recording.Name)
		}
		values += r.values(span)
	}
	if values > len(req.Out) {
		return fmt.Errorf("the spans hold %d values, but there is room for %d", values, len(req.Out))
	}
	return nil
}
