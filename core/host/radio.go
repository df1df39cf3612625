package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Record has a source make its pending recordings. Even when cancelled, it waits until the radio is free.
func (h *Host) Record(ctx context.Context, use Use, seed uint64, granted []string, progress func(done, total int64, note string)) error {
	p, err := h.acquire(ctx, sdk.KindSource, use)
	if err != nil {
		return err
	}
	replies, err := p.rpc.Record(ctx, &pb.RecordRequest{Open: &pb.OpenRequest{Config: use.Config, Seed: seed, Dir: h.Recordings}, Granted: granted})
	for err == nil {
		var reply *pb.RecordProgress
		if reply, err = replies.Recv(); err == nil {
			progress(reply.Done, reply.Total, reply.Note)
		}
	}
	if errors.Is(err, io.EOF) {
		return p.finish()
	}
	err = p.explain(ctx, err)
	_ = p.finish() // The first error is the cause.
	return err
}

// finish waits for a source to free its radio, and ends its process, with whatever state a driver has left in it.
func (p *process) finish() error {
	defer p.stop()
	ctx, cancel := context.WithTimeoutCause(context.Background(), pb.FinishTimeout, fmt.Errorf("%s did not free its radio within %s", p.entry, pb.FinishTimeout))
	defer cancel()
	_, err := p.rpc.Finish(ctx, &pb.Empty{})
	return err
}

// Stream is a source that is receiving. Close it when done, also after an error.
type Stream struct {
	sdk.Tuning
	process *process
}

// Listen starts a source and its radio.
func (h *Host) Listen(ctx context.Context, use Use) (*Stream, error) {
	p, err := h.acquire(ctx, sdk.KindSource, use)
	if err != nil {
		return nil, err
	}
	t, err := p.rpc.Listen(ctx, &pb.ListenRequest{Config: use.Config})
	if err == nil && !(t.Streams > 0 && t.SampleRateHz > 0) {
		err = fmt.Errorf("%s gave no streams or no sample rate", p.entry)
	}
	if err != nil {
		_ = p.finish() // The first error is the cause.
		return nil, err
	}
	return &Stream{process: p,
		SampleRateHz: t.SampleRateHz, CenterHz: t.CenterHz, Streams: int(t.Streams), Start: time.Unix(0, t.StartUnixNs).UTC(), Simulated: t.Simulated}, nil
}

// Receive is [sdk.Stream.Receive].
func (s *Stream) Receive(ctx context.Context, out Buffer[float32]) (sdk.Block, error) {
	block, err := s.process.rpc.Receive(ctx, &pb.ReceiveRequest{Out: out.wire()})
	if err == nil && (block.Samples < 0 || int(block.Samples)*2*s.Streams > len(out.Values)) {
		err = fmt.Errorf("%s gave more samples than there was room for", s.process.entry)
	}
	return sdk.Block{Index: block.GetIndex(), Samples: int(block.GetSamples())}, err
}

// Close stops, drains and frees the radio.
func (s *Stream) Close() error { return s.process.finish() }
