package uhd

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"
)

// Event is a uhd_async_metadata_event_code_t, or EventNone.
type Event int32

// The events.
const (
	EventNone              Event = 0
	EventBurstDone         Event = 1
	EventUnderflow         Event = 2
	EventSequenceError     Event = 4
	EventLate              Event = 8
	EventUnderflowInPacket Event = 16
	EventSequenceInBurst   Event = 32
)

// Transmitter sends bursts on one channel. It serves one goroutine at a time.
type Transmitter struct{ streamer, event *handle }

// NewTransmitter returns a transmitter that is silent.
func (d *Device) NewTransmitter(channel int) (t *Transmitter, err error) {
	t = &Transmitter{}
	if t.streamer, err = d.newStreamer(TX, []int{channel}); err != nil {
		return nil, err
	}
	if t.event, err = newHandle("uhd_async_metadata"); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Close frees the transmitter.
func (t *Transmitter) Close() {
	t.event.free()
	t.streamer.free()
}

// Send hands over a burst that starts at a time to come, waiting up to timeout for the device to take each
// part. However it returns, it has ended the burst.
func (t *Transmitter) Send(ctx context.Context, samples []complex64, at Time, timeout time.Duration) (err error) {
	const part = 1 << 16 // Cancellation is seen between parts.
	for done, sent := 0, 0; done < len(samples) && err == nil; done += sent {
		first := done == 0
		sent, err = t.send(samples[done:min(done+part, len(samples))], timeout, first, at, first, false)
		if err = cmp.Or(err, ctx.Err()); err == nil && sent == 0 {
			err = errors.New("it takes no samples")
		}
	}
	_, ended := t.send(samples[:0], timeout, false, Time{}, false, true)
	return cmp.Or(err, ended)
}

func (t *Transmitter) send(samples []complex64, timeout time.Duration, timed bool, at Time, starts, ends bool) (sent int, err error) {
	metadata, err := newHandle("uhd_tx_metadata", timed, at.Seconds, at.Fraction, starts, ends)
	if err != nil {
		return 0, err
	}
	defer metadata.free()
	var pins runtime.Pinner
	defer pins.Unpin()
	start := &samples[:1][0]
	pins.Pin(start)
	err = t.streamer.call("send", &start, len(samples), &metadata.pointer, timeout.Seconds(), &sent)
	return sent, err
}

// NextEvent waits up to timeout for the device's next word on what was sent.
func (t *Transmitter) NextEvent(timeout time.Duration) (event Event, err error) {
	var came bool
	if err := t.streamer.call("recv_async_msg", &t.event.pointer, timeout.Seconds(), &came); err != nil || !came {
		return EventNone, err
	}
	err = t.event.call("event_code", &event)
	return event, err
}
