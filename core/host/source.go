package host

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Source is an opened source plugin. Its collection has no Reader; call Read.
type Source struct {
	*process
	sdk.Collection
}

// OpenSource starts a source and asks for its recordings.
func (h *Host) OpenSource(ctx context.Context, use Use, seed uint64) (*Source, error) {
	p, reply, err := build(ctx, h, sdk.KindSource, use, func(p *process) (*pb.Collection, error) {
		return p.rpc.Open(ctx, &pb.OpenRequest{Config: use.Config, Seed: seed, Dir: h.Recordings})
	})
	if err != nil {
		return nil, err
	}
	source := &Source{process: p, Name: reply.Name, Missing: reply.Missing, Notes: reply.Notes, Pending: reply.Pending}
	for _, r := range reply.Recordings {
		recording := sdk.Recording{
			Name: r.Name, Path: r.Path, Format: r.Format, Samples: r.Samples, Streams: int(r.Streams),
			SampleRateHz: r.SampleRateHz, CenterHz: r.CenterHz, Labels: r.Labels, Simulated: r.Simulated,
			Member: r.Member, Captures: r.Captures, Faults: r.Faults, Sidecars: r.Sidecars, Continuous: r.Continuous,
		}
		if err := cmp.Or(decodeAny(r.Layout, &recording.Layout), decodeAny(r.Checksums, &recording.Checksums)); err != nil {
			p.Release()
			return nil, fmt.Errorf("%s: the layout or checksums of recording %s: %w", p.Entry(), r.Name, err)
		}
		for _, s := range r.Segments {
			recording.Segments = append(recording.Segments, sdk.Segment{Start: s.Start, Samples: s.Samples, Labels: s.Labels})
		}
		source.Recordings = append(source.Recordings, recording)
	}
	return source, nil
}

// decodeAny decodes JSON, if there is any.
func decodeAny(text []byte, into any) error {
	if len(text) == 0 {
		return nil
	}
	return json.Unmarshal(text, into)
}

// Read is [sdk.Reader.Read].
func (s *Source) Read(ctx context.Context, spans Buffer[sdk.Span], out Buffer[float32]) error {
	return s.fill(out.Values, max(1, len(out.Values)), "samples", func() error {
		_, err := s.rpc.Read(ctx, &pb.ReadRequest{Spans: spans.wire(), Out: out.wire()})
		return err
	})
}
