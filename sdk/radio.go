package sdk

import (
	"context"
	"time"
)

// Recorder is a [Source] that makes its recordings with a radio. Its Open must not touch the radio.
type Recorder interface {
	// Record makes the recordings that are missing from req.Dir, and overwrites none. It is called by
	// `run` and `capture` after an Open that says Pending. On cancellation it must stop the radio, leave
	// what it has received readable, and return within ten seconds.
	Record(ctx context.Context, req RecordRequest) error
}

// RecordRequest asks for the recordings that Open planned.
type RecordRequest struct {
	OpenRequest
	// Granted lists the permissions that the command line gave, such as "transmit".
	Granted []string
	// Progress tells the user how much is done, in any unit. A note that is not empty is printed.
	// Call it from one goroutine at a time.
	Progress func(done, total int64, note string)
}

// Listener is a [Source] that can stream from a radio, for `monitor`.
type Listener interface {
	// Listen tunes the radio, and starts receiving. The context covers only this call.
	Listen(ctx context.Context, req ListenRequest) (Stream, error)
}

// ListenRequest asks for a live stream. It stores nothing and sends nothing.
type ListenRequest struct {
	Config Config
}

// Stream is a radio that is receiving. Calls come one at a time.
type Stream interface {
	// Tuning is called once, after Listen.
	Tuning() Tuning
	// Receive waits for samples, and puts an unbroken run of them at the start of out, with the shape
	// {samples, 2, streams}. An error means that the radio is lost.
	Receive(ctx context.Context, out []float32) (Block, error)
	// Close stops, drains and frees the radio. It is called however the runner ends.
	Close() error
}

// Tuning is what the radio really gave.
type Tuning struct {
	SampleRateHz, CenterHz float64
	Streams                int
	// Start is the time of the sample with index 0.
	Start     time.Time
	Simulated bool
}

// Block places the samples of one Receive.
type Block struct {
	// Index counts the samples of one stream before this block, lost ones included, so a jump is a gap.
	Index   int64
	Samples int
}
