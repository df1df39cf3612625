package monitor

import (
	"context"
	"time"
)

// Input is a file, a pipe or a radio.
type Input interface {
	// Knows tells whether every event will have a time, and a frequency.
	Knows() (time, frequency bool)
	// Open starts the input. Close it when done.
	Open(ctx context.Context) (Format, error)
	Close() error
	// read fills the queue until the input ends, fails or is cancelled.
	read(ctx context.Context, q *queue, notice noticeFunc) error
}

// noticeFunc tells the user of an outage, or of air that was skipped.
type noticeFunc func(format string, args ...any)

// Format describes an input's samples.
type Format struct {
	SampleRateHz float64
	Streams      int
	Simulated    bool

	// datatype is their SigMF type, and path the file that holds them, if any.
	datatype, path string
	// step is the distance between the values that they can have, or 0.
	step float64
	// origins holds those of the runs that are known beforehand: one at least.
	origins []origin
}

// origin places the first sample of an unbroken run.
type origin struct {
	// Sample counts as a file does, and Seconds from the start of the input, gaps included.
	Sample  int64
	Seconds float64
	// Time and CenterHz are zero where unknown.
	Time     time.Time
	CenterHz float64
	// retuned says that the noise floor may have changed.
	retuned bool
}

// Stated is what the user says of a file or a pipe. It wins over metadata. Zero is not stated.
type Stated struct {
	Start    time.Time
	CenterHz float64
}

const (
	// The queue holds 64 MiB: 1.1 s of one stream at 7.68 MS/s.
	queueChunks = 128
	chunkValues = 1 << 17
)

// chunk is a part of a run. The first has its origin.
type chunk struct {
	origin  *origin
	samples []float32
}

// queue carries samples from an input's goroutine to the monitor's, in a fixed amount of memory.
type queue struct {
	filled, free chan chunk
	// filling is the chunk that is being written, if its samples are not nil.
	filling chunk
	// skipped counts the seconds of air that the input never wrote.
	skipped float64
}

func newQueue(streams int) *queue {
	q := &queue{filled: make(chan chunk, queueChunks), free: make(chan chunk, queueChunks)}
	for range queueChunks {
		q.free <- chunk{samples: make([]float32, 0, chunkSize(streams))}
	}
	return q
}

// chunkSize rounds chunkValues to a whole number of samples.
func chunkSize(streams int) int { return max(1, chunkValues/(2*streams)) * 2 * streams }

// begin ends the run, and starts another.
func (q *queue) begin(o origin) {
	q.flush()
	q.filling = <-q.free
	q.filling.origin = &o
}

// write waits for room if need be.
func (q *queue) write(samples []float32) {
	for len(samples) > 0 {
		if q.filling.samples == nil {
			q.filling = <-q.free
		}
		n := min(len(samples), cap(q.filling.samples)-len(q.filling.samples))
		q.filling.samples, samples = append(q.filling.samples, samples[:n]...), samples[n:]
		if len(q.filling.samples) == cap(q.filling.samples) {
			q.flush()
		}
	}
}

func (q *queue) flush() {
	if q.filling.samples != nil {
		q.filled <- q.filling
		q.filling = chunk{}
	}
}

// release gives back a chunk that was taken from filled.
func (q *queue) release(c chunk) { q.free <- chunk{samples: c.samples[:0]} }
