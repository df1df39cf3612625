package usrp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/uhd"
)

const (
	// startLead is the time for a start command to reach every board. It doubles with each start that fails.
	startLead = 100 * time.Millisecond
	// mostStarts is how many starts in a row may give no samples.
	mostStarts = 3
	// readTimeout bounds one read, and so how soon a cancellation is seen.
	readTimeout = 100 * time.Millisecond
	// stallAfter is the silence after which a stream is started again. Not every radio does that by itself.
	stallAfter = time.Second
	// drainLimit bounds the reading after a stop, for a radio that ignores it.
	drainLimit = 2 * time.Second
)

// setback is a fault that a new start may cure.
type setback string

func (s setback) Error() string { return string(s) }

const stalled setback = "the stream stalled"

var setbacks = map[uhd.Code]setback{
	uhd.CodeLateCommand: "the start command came too late",
	uhd.CodeBrokenChain: "the chain of stream commands broke",
	uhd.CodeAlignment:   "the channels could not be aligned",
	uhd.CodeBadPacket:   "a packet could not be read",
}

// pump moves samples from a radio into a ring.
type pump struct {
	*radio
	ring *ring
	timeline
	// filling takes the next read, and held is a block that waits for the timeline's proof.
	filling, held *block
	// end is the index that follows the latest samples, and gap the first fault since.
	end int64
	gap string
	// starts counts those since samples were last handed over.
	starts int
}

// run returns when ctx is cancelled, or the radio is lost.
func (p *pump) run(ctx context.Context) error {
	p.filling = p.ring.take()
	for {
		lead := startLead << p.starts
		p.starts++
		err := p.receive(p.Channels, lead, func(receiver *uhd.Receiver) error { return p.follow(ctx, receiver, lead) })
		cause, curable := errors.AsType[setback](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case !curable:
			return fmt.Errorf("%s: %w", boardsOf(p.receivers), err)
		case p.starts >= mostStarts:
			return fmt.Errorf("%s: %w, and %d new starts gave no samples; check the power and cables, and that the link and the host can carry this rate",
				boardsOf(p.suspects(ctx)), cause, mostStarts)
		}
		if err := p.checkTime(); err != nil {
			return err
		}
		p.gap = cmp.Or(p.gap, gapRestart)
	}
}

// receive gives work a new streamer with a timed start, and then stops, drains and frees it.
func (p *pump) receive(channels []int, lead time.Duration, work func(*uhd.Receiver) error) error {
	receiver, err := p.NewReceiver(channels)
	if err != nil {
		return err
	}
	defer receiver.Close()
	now, err := p.Now()
	if err != nil {
		return err
	}
	defer p.drain(receiver, len(channels))
	if err := receiver.Start(now.Add(lead.Seconds())); err != nil {
		return err
	}
	return work(receiver)
}

func (p *pump) drain(receiver *uhd.Receiver, streams int) {
	err := receiver.Stop()
	for deadline := time.Now().Add(drainLimit); err == nil && time.Now().Before(deadline); {
		var got uhd.Reading
		if got, err = receiver.Read(p.filling.streams[:streams], readTimeout); got.Code == uhd.CodeTimeout {
			return
		}
	}
}

// follow reads until there is a fault that the radio does not get over by itself.
func (p *pump) follow(ctx context.Context, receiver *uhd.Receiver, lead time.Duration) error {
	for deadline := time.Now().Add(lead + stallAfter); ctx.Err() == nil; {
		got, err := receiver.Read(p.filling.streams, readTimeout)
		switch {
		case err != nil:
			return err
		case got.Code == uhd.CodeOverflow && got.OutOfSequence:
			p.gap = cmp.Or(p.gap, gapLostPacket)
		case got.Code == uhd.CodeOverflow:
			p.gap = cmp.Or(p.gap, gapOverflow)
		case got.Code != uhd.CodeNone && got.Code != uhd.CodeTimeout:
			return cmp.Or(setbacks[got.Code], setback(fmt.Sprint("UHD gave the unknown code ", got.Code)))
		case got.Samples > 0:
			if err := p.keep(got); err != nil {
				return err
			}
			if p.proven {
				deadline, p.starts = time.Now().Add(stallAfter), 0
			}
		}
		if time.Now().After(deadline) {
			return stalled
		}
	}
	return ctx.Err()
}

// keep hands a read over, once the timeline is proven.
func (p *pump) keep(got uhd.Reading) (err error) {
	b := p.filling
	if b.index, err = p.place(got, p.gap != ""); err != nil {
		return err
	}
	b.from, b.to, b.gap = 0, got.Samples, ""
	if b.index != p.end {
		b.gap = cmp.Or(p.gap, gapLostPacket)
	}
	p.gap, p.end = "", b.index+int64(got.Samples)
	switch {
	case p.held != nil && p.proven:
		p.held.gap = ""
		p.ring.filled <- p.held
	case p.held != nil:
		p.ring.spare <- p.held
	}
	if p.held = b; p.proven {
		p.ring.filled <- b
		p.held = nil
	}
	p.filling = p.ring.take()
	return nil
}

// suspects returns the receivers that give nothing even by themselves, or else all.
func (p *pump) suspects(ctx context.Context) []*chain {
	var silent []*chain
	for _, c := range p.receivers {
		if len(p.receivers) > 1 && ctx.Err() == nil && !p.speaks(c) {
			silent = append(silent, c)
		}
	}
	if silent == nil {
		return p.receivers
	}
	return silent
}

func (p *pump) speaks(c *chain) bool {
	const lead = startLead << (mostStarts - 1)
	var got uhd.Reading
	err := p.receive([]int{c.Channel}, lead, func(receiver *uhd.Receiver) (err error) {
		got, err = receiver.Read(p.filling.streams[:1], lead+readTimeout)
		return err
	})
	return err == nil && got.Code != uhd.CodeTimeout
}
