// Package usrp is the source that records from Ettus radios, and streams from them.
package usrp

import (
	"context"
	_ "embed"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the source `usrp`.
var Plugin = sdk.Plugin{
	Name:    "usrp",
	Summary: "Records from one USRP or several in step, and can send the simulator's waveforms",
	Schema:  schema + "\n" + waveform.Schema,
	Source:  source{},
}

type source struct{}

// Open describes the recordings that are complete, and plans the rest. It leaves libuhd alone.
func (source) Open(_ context.Context, req sdk.OpenRequest) (sdk.Collection, error) {
	c, takes, err := survey(req)
	if err != nil {
		return sdk.Collection{}, err
	}
	found := sdk.Collection{Notes: notes(c, takes, req.Dir)}
	for _, t := range takes {
		found.Recordings = append(found.Recordings, t.Recording)
		found.Pending = found.Pending || !t.complete
	}
	return found, nil
}

// Listen uses only the receivers' settings, and so sends nothing.
func (source) Listen(ctx context.Context, req sdk.ListenRequest) (sdk.Stream, error) {
	c, err := decodeConfig(req.Config)
	if err != nil {
		return nil, err
	}
	c.Transmit = nil
	r, err := openRadio(ctx, c)
	if err != nil {
		return nil, err
	}
	s, err := r.listen(ctx, c.CenterHz, "centerHz")
	if err != nil {
		r.Close()
		return nil, err
	}
	return live{s}, nil
}

// live is a stream that owns its radio.
type live struct{ *stream }

func (l live) Tuning() sdk.Tuning {
	r := l.radio
	return sdk.Tuning{SampleRateHz: r.rateHz, CenterHz: r.receivers[0].CenterHz, Streams: len(r.receivers), Start: l.start, Simulated: r.simulated()}
}

func (l live) Receive(ctx context.Context, out []float32) (sdk.Block, error) {
	got, err := l.read(ctx, out)
	return got.Block, err
}

func (l live) Close() error {
	l.stop()
	l.radio.Close()
	return nil
}
