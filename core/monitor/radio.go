package monitor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// A radio that takes longer than these is lost. Some load their firmware as they open.
	receiveTimeout = 15 * time.Second
	listenTimeout  = 3 * time.Minute
	// A lost radio is tried again after firstPause, and then ever less often.
	firstPause, longestPause = 100 * time.Millisecond, 10 * time.Second
)

// radio reads a source's live stream. It never waits for the monitor, and it reopens a stream that fails.
type radio struct {
	host *host.Host
	spec *spec.Spec
	// stream is nil during an outage. first is the tuning of the first stream.
	stream *host.Stream
	first  sdk.Tuning

	// heard is the time, in seconds from the start, up to which the air was passed on or counted as skipped.
	heard float64
	// untold is the air that was skipped since the last notice of it, at the time told.
	untold, told float64
}

// Radio returns the input that listens to a spec's source.
func Radio(h *host.Host, s *spec.Spec) Input { return &radio{host: h, spec: s, told: -1} }

func (r *radio) Knows() (time, frequency bool) { return true, true }

func (r *radio) Open(ctx context.Context) (Format, error) {
	if err := r.listen(ctx); err != nil {
		return Format{}, r.spec.Blame("source", err)
	}
	r.first = r.stream.Tuning
	return Format{SampleRateHz: r.first.SampleRateHz, Streams: r.first.Streams, Simulated: r.first.Simulated, datatype: "cf32_le", origins: []origin{r.origin(0)}}, nil
}

func (r *radio) listen(ctx context.Context) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, listenTimeout, fmt.Errorf("the radio did not start within %s", listenTimeout))
	defer cancel()
	r.stream, err = r.host.Listen(ctx, r.spec.Source.Use)
	return err
}

func (r *radio) Close() (err error) {
	if r.stream != nil {
		err, r.stream = r.stream.Close(), nil
	}
	return err
}

// origin places a sample of the current stream.
func (r *radio) origin(index int64) origin {
	since := float64(index) / r.stream.SampleRateHz
	seconds := r.stream.Start.Sub(r.first.Start).Seconds() + since
	return origin{Sample: int64(seconds*r.first.SampleRateHz + 0.5), Seconds: seconds, Time: r.stream.Start.Add(duration(since)), CenterHz: r.stream.CenterHz}
}

func (r *radio) read(ctx context.Context, q *queue, notice noticeFunc) error {
	scope := r.host.NewScope()
	defer scope.Free()
	buffer := host.Alloc[float32](scope, chunkSize(r.first.Streams))
	if err := scope.Err(); err != nil {
		return err
	}
	for {
		err := r.receive(ctx, buffer, q, notice)
		r.tell(notice)
		if ctx.Err() != nil {
			return r.Close()
		}
		lost := time.Now()
		notice("Outage: lost the radio: %v", err)
		q.begin(origin{retuned: true}) // What was on the air is reported now.
		q.flush()
		if err := r.reopen(ctx, notice); ctx.Err() != nil || err != nil {
			return err
		}
		notice("Outage over: the radio is back after %s", time.Since(lost).Round(time.Millisecond))
	}
}

// receive passes the stream on until it fails. Once the queue is full, it skips until the queue is empty.
func (r *radio) receive(ctx context.Context, buffer host.Buffer[float32], q *queue, notice noticeFunc) error {
	silent := fmt.Errorf("it gave no samples for %s", receiveTimeout)
	for expected, behind := int64(-1), false; ; {
		waiting, cancel := context.WithTimeoutCause(ctx, receiveTimeout, silent)
		block, err := r.stream.Receive(waiting, buffer)
		cancel()
		samples := buffer.Values[:0]
		if err == nil {
			if samples = buffer.Values[:block.Samples*2*r.first.Streams]; !dataset.Finite(samples) {
				err = errors.New("it gave NaN or infinite samples")
			}
		}
		if err != nil {
			return err
		}
		// Beginning a run and writing a block take two chunks at most.
		behind = len(q.free) < 2 || behind && len(q.filled) > 0
		start, end := r.origin(block.Index), r.origin(block.Index+int64(block.Samples))
		switch {
		case behind:
			r.skip(q, end.Seconds)
		case block.Index != expected:
			r.skip(q, start.Seconds)
			q.begin(start)
			fallthrough
		default:
			q.write(samples)
			expected, r.heard = block.Index+int64(block.Samples), end.Seconds
		}
		if !behind && r.heard >= r.told+1 || r.untold >= longestPause.Seconds() {
			r.tell(notice)
		}
	}
}

// skip counts the air up to a time as not heard.
func (r *radio) skip(q *queue, until float64) {
	lost := max(0, until-r.heard)
	q.skipped, r.untold, r.heard = q.skipped+lost, r.untold+lost, until
}

func (r *radio) tell(notice noticeFunc) {
	if r.untold > 0 {
		notice("Skipped %s of air, up to %.3f s from the start", duration(r.untold), r.heard)
		r.untold, r.told = 0, r.heard
	}
}

// reopen tries until the radio is back as it was, and tells of each new reason why it is not.
func (r *radio) reopen(ctx context.Context, notice noticeFunc) error {
	_ = r.Close() // It has failed already.
	said := ""
	for pause := firstPause; sleep(ctx, pause) == nil; pause = min(2*pause, longestPause) {
		err := r.listen(ctx)
		switch {
		case err == nil && (r.stream.SampleRateHz != r.first.SampleRateHz || r.stream.Streams != r.first.Streams || r.stream.Simulated != r.first.Simulated):
			return errors.New("another radio came back in place of the lost one, or at another rate; start the monitor again")
		case err == nil:
			return nil
		case ctx.Err() == nil && err.Error() != said:
			said = err.Error()
			notice("Outage goes on: %s", said)
		}
	}
	return nil
}

func sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
	return ctx.Err()
}
