package uhd

import (
	"cmp"
	"runtime"
	"structs"
	"time"
)

// Code is a uhd_rx_metadata_error_code_t. These are values, not flags.
type Code int32

// The codes.
const (
	CodeNone        Code = 0
	CodeTimeout     Code = 1
	CodeLateCommand Code = 2
	CodeBrokenChain Code = 4
	CodeOverflow    Code = 8
	CodeAlignment   Code = 12
	CodeBadPacket   Code = 15
)

// Receiver streams several channels, lined up by their timestamps. It serves one goroutine at a time.
type Receiver struct{ streamer, metadata *handle }

// NewReceiver returns a receiver that has yet to start.
func (d *Device) NewReceiver(channels []int) (r *Receiver, err error) {
	r = &Receiver{}
	if r.streamer, err = d.newStreamer(RX, channels); err != nil {
		return nil, err
	}
	if r.metadata, err = newHandle("uhd_rx_metadata"); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close frees the receiver. Stop and drain it first.
func (r *Receiver) Close() {
	r.metadata.free()
	r.streamer.free()
}

// streamCommand is uhd_stream_cmd_t.
type streamCommand struct {
	_       structs.HostLayout
	mode    int32
	samples int
	now     bool
	at      Time
}

const modeStart, modeStop = 'a', 'o'

// Start starts an endless stream at a time to come.
func (r *Receiver) Start(at Time) error {
	return r.streamer.call("issue_stream_cmd", &streamCommand{mode: modeStart, at: at})
}

// Stop ends the stream. Samples may still be on their way.
func (r *Receiver) Stop() error {
	return r.streamer.call("issue_stream_cmd", &streamCommand{mode: modeStop, now: true})
}

// Reading is the outcome of one read. A fault that follows good samples comes with the next.
type Reading struct {
	Samples int
	// At is the time of the first sample.
	At   Time
	Code Code
	// OutOfSequence tells a packet that was lost on the way from an overflow in the device.
	OutOfSequence bool
}

// Read fills the start of a buffer for each channel. All have one length.
func (r *Receiver) Read(buffers [][]complex64, timeout time.Duration) (got Reading, err error) {
	var pins runtime.Pinner
	defer pins.Unpin()
	starts := make([]*complex64, len(buffers))
	for i := range buffers {
		starts[i] = &buffers[i][0]
		pins.Pin(starts[i])
	}
	err = cmp.Or(
		r.streamer.call("recv", starts, len(buffers[0]), &r.metadata.pointer, timeout.Seconds(), false, &got.Samples),
		r.metadata.call("error_code", &got.Code),
		r.metadata.call("out_of_sequence", &got.OutOfSequence),
		r.metadata.call("time_spec", &got.At.Seconds, &got.At.Fraction),
	)
	return got, err
}
