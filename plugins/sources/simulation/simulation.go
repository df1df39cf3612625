// Package simulation is the source that needs neither a radio nor a download: it makes 802.11a, LTE and
// 5G NR recordings as they are read.
package simulation

import (
	"context"
	_ "embed"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

//go:embed schema.cue
var schema string

// Plugin is the source "simulation".
var Plugin = sdk.Plugin{
	Name:    "simulation",
	Summary: "802.11a, LTE and 5G NR from simulated radios, laid out like POWDER",
	Schema:  schema,
	Source:  source{},
}

type source struct{}

// Open only describes the recordings. The first read of each makes its waveform.
func (source) Open(_ context.Context, req sdk.OpenRequest) (sdk.Collection, error) {
	var c config
	if err := req.Config.Decode(&c); err != nil {
		return sdk.Collection{}, err
	}
	if err := c.check(); err != nil {
		return sdk.Collection{}, err
	}
	takes := powderScene(c, req.Seed)
	recordings := make([]sdk.Recording, len(takes))
	for i, t := range takes {
		recordings[i] = sdk.Recording{
			Name:         t.name,
			Samples:      c.Samples,
			Streams:      1,
			SampleRateHz: t.link.SampleRateHz,
			CenterHz:     t.link.CarrierHz,
			Labels:       t.labels,
			Simulated:    true,
		}
	}
	receive := func(recording int) *channel.Reception { return takes[recording].receive(c, req.Seed) }
	return sdk.Collection{Recordings: recordings, Reader: newReader(recordings, receive)}, nil
}

// take is the plan of one recording. A preset is a list of them.
type take struct {
	name     string
	labels   sdk.Labels
	protocol protocol
	link     channel.Link
}

func (t take) receive(c config, seed uint64) *channel.Reception {
	payloadOwner := t.name
	if c.Payload == "shared" {
		payloadOwner = t.protocol.label
	}
	loop := t.protocol.loop(random.New(seed, "payload "+payloadOwner))
	return t.link.Receive(loop, random.Seed(seed, "reception "+t.name))
}
