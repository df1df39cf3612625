package usrp

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/uhd"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// burstLead is the time for a burst to reach the transmitter. It doubles with each try.
	burstLead = 20 * time.Millisecond
	mostTries = 6
	// confirmWait is how long after its end the transmitter may take to confirm a burst.
	confirmWait = 500 * time.Millisecond
)

var eventFaults = map[uhd.Event]string{
	uhd.EventNone:              "no confirmation",
	uhd.EventUnderflow:         "underflow",
	uhd.EventUnderflowInPacket: "underflow",
	uhd.EventSequenceError:     "packet lost in sending",
	uhd.EventSequenceInBurst:   "packet lost in sending",
	uhd.EventLate:              "late burst",
}

// bench sends timed bursts into a stream that keeps running, so the time alone says where each one lies.
type bench struct {
	*stream
	sender *uhd.Transmitter
	filter *dsp.Resampler
	seed   uint64
	// heard takes one recording, as {samples, 2, streams}.
	heard []float32
}

func (r *radio) sendAndRecord(ctx context.Context, takes []*take, seed uint64, advance func(samples int64)) error {
	s, err := r.listen(ctx, r.CenterHz, "centerHz")
	if err != nil {
		return err
	}
	defer s.stop()
	sender, err := r.NewTransmitter(r.transmitter.Channel)
	if err != nil {
		return fmt.Errorf("%s cannot send: %w", r.transmitter.Board, err)
	}
	defer sender.Close()
	b := bench{
		stream: s, sender: sender, seed: seed, filter: dsp.NewSharpResampler(waveform.WidebandRateHz, r.rateHz),
		heard: make([]float32, int(takes[0].Samples)*2*len(r.receivers)),
	}
	for _, t := range inTurns(takes) {
		if err := b.record(ctx, t); err != nil {
			return err
		}
		advance(t.Samples)
	}
	return nil
}

// inTurns has the protocols take turns, so that what drifts or passes in the room marks none of them.
func inTurns(takes []*take) []*take {
	turn, seen := map[*take]int{}, map[string]int{}
	for _, t := range takes {
		turn[t] = seen[t.sent.Protocol]
		seen[t.sent.Protocol]++
	}
	return slices.SortedStableFunc(slices.Values(takes), func(a, b *take) int { return cmp.Compare(turn[a], turn[b]) })
}

// record sends a take's waveform until it has been sent and received whole.
func (b *bench) record(ctx context.Context, t *take) error {
	burst := newBurst(t.sent, b.seed, b.filter, int(b.radio.Samples))
	var spoiled []string
	for try := range mostTries {
		first, fault, err := b.exchange(ctx, burst, burstLead<<try)
		if err != nil {
			return err
		}
		if fault == "" {
			return b.store(t, first, spoiled)
		}
		spoiled = append(spoiled, fault)
	}
	return fmt.Errorf("%s did not get whole from %s to %s in %d tries (%s); lower sampleRateHz, or use a faster link or host",
		t.Name, b.radio.transmitter.Board, boardsOf(b.radio.receivers), mostTries, tally(spoiled))
}

// exchange sends a burst, and fills heard from the sample at first on, unless there is a fault.
func (b *bench) exchange(ctx context.Context, burst []complex64, lead time.Duration) (first int64, fault string, err error) {
	now, err := b.radio.now()
	if err != nil {
		return 0, "", err
	}
	rateHz := b.radio.rateHz
	first = int64(math.Ceil((now.Sub(b.origin) + lead.Seconds()) * rateHz))
	at := b.origin.Add(float64(first+quietSamples) / rateHz)
	timeout := lead + seconds(float64(quietSamples+len(burst))/rateHz) + confirmWait

	var sending, receiving string
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		if sending, err = b.send(ctx, burst, at, timeout); err != nil {
			return fmt.Errorf("%s cannot send: %w", b.radio.transmitter.Board, err)
		}
		return nil
	})
	group.Go(func() (err error) {
		receiving, err = b.collect(ctx, first)
		return err
	})
	err = group.Wait()
	return first, cmp.Or(sending, receiving), err
}

// send returns the first fault that the transmitter reports before it confirms the burst.
func (b *bench) send(ctx context.Context, burst []complex64, at uhd.Time, timeout time.Duration) (fault string, err error) {
	if err := b.sender.Send(ctx, burst, at, timeout); err != nil {
		return "", err
	}
	for ctx.Err() == nil {
		event, err := b.sender.NextEvent(timeout)
		if fault = cmp.Or(fault, eventFaults[event]); err != nil || event == uhd.EventBurstDone || event == uhd.EventNone {
			return fault, err
		}
	}
	return "", ctx.Err()
}

// collect fills heard from the sample at index on, or returns the cause of a gap.
func (b *bench) collect(ctx context.Context, index int64) (gap string, err error) {
	if err := b.skipTo(ctx, index); err != nil {
		return "", err
	}
	for rest := b.heard; len(rest) > 0; {
		got, err := b.read(ctx, rest)
		if err != nil || got.Index != index {
			return got.gap, err
		}
		rest, index = rest[got.Samples*2*len(b.radio.receivers):], index+int64(got.Samples)
	}
	return "", nil
}

// store writes the data last and in one step, so that a burst is on disk whole or not at all.
func (b *bench) store(t *take, first int64, spoiled []string) error {
	sent := &sigmf.Sent{Transmitter: b.radio.transmitter.Chain, Spoiled: spoiled}
	sent.NoisePower, sent.BurstPower = powers(b.heard, t.Streams)
	meta := b.radio.describe(t)
	meta.Captures, meta.Global.Radio.Sent = []sigmf.Capture{b.capture(first, 0, 0)}, sent
	meta.Global.Labels = t.Labels.With(sdk.Labels{
		"gainDB": strconv.FormatFloat(sent.Transmitter.GainDB, 'f', -1, 64),
		"snrDB":  strconv.FormatFloat(snrDB(sent.NoisePower, sent.BurstPower), 'f', 1, 64),
	})
	err := t.saveMeta(meta)
	if err == nil {
		err = writeWhole(t.Path, sampleformat.AppendCF32(nil, b.heard, t.Streams))
	}
	if err != nil {
		_ = os.Remove(t.metaPath()) // It describes nothing, if it is there.
		return b.radio.cannotStore(t, err)
	}
	return nil
}
