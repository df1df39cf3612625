package usrp

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/uhd"
	"rf-exp.example/rf-exp.git/sdk"
)

// referencePeriod is how often a running stream's reference is checked.
const referencePeriod = 250 * time.Millisecond

// stream is a radio that is receiving. A pump keeps draining it into a ring, whether or not anyone reads.
// It serves one goroutine at a time.
type stream struct {
	radio *radio
	ring  *ring
	// origin and start are the time of sample 0, by the boards' clock and by the host's.
	origin uhd.Time
	start  time.Time

	cancel  context.CancelFunc
	workers *errgroup.Group
	// current is the block being read, and next the index that follows the last sample read.
	current *block
	next    int64
}

// run is an unbroken run of samples.
type run struct {
	sdk.Block
	// gap is why samples are missing before it, if any are.
	gap string
}

// listen tunes to the frequency that a field gives, and waits for the first samples. Stop the stream when done.
func (r *radio) listen(ctx context.Context, centerHz float64, field string) (*stream, error) {
	if err := r.tune(ctx, centerHz, field); err != nil {
		return nil, err
	}
	s := &stream{radio: r, ring: newRing(len(r.receivers), r.rateHz, r.BufferSeconds)}
	var running context.Context
	running, s.cancel = context.WithCancel(context.WithoutCancel(ctx))
	s.workers, running = errgroup.WithContext(running)
	p := &pump{radio: r, ring: s.ring, timeline: timeline{rateHz: r.rateHz}}
	s.workers.Go(func() error {
		defer close(s.ring.filled)
		return p.run(running)
	})
	s.workers.Go(func() error {
		for sleep(running, referencePeriod) == nil {
			if err := r.checkReference(); err != nil {
				return err
			}
		}
		return nil
	})

	err := s.await(ctx)
	if err == nil {
		var now uhd.Time
		now, err = r.now()
		s.origin = p.origin // It is fixed once a block has been handed over.
		s.start = time.Now().Add(-seconds(now.Sub(s.origin))).UTC()
	}
	if err != nil {
		s.stop()
		return nil, err
	}
	return s, nil
}

// stop stops and drains the radio.
func (s *stream) stop() {
	s.cancel()
	_ = s.workers.Wait() // A fault that no read has met spoiled nothing.
}

// await waits until there is a current block. All that came before a fault is given before its error.
func (s *stream) await(ctx context.Context) error {
	if err := ctx.Err(); err != nil || s.current != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case s.current = <-s.ring.filled:
	}
	if s.current == nil {
		return cmp.Or(s.workers.Wait(), context.Canceled)
	}
	return nil
}

// read waits for samples, and puts as many as are at hand and unbroken into out, as {samples, 2, streams}.
func (s *stream) read(ctx context.Context, out []float32) (run, error) {
	if err := s.await(ctx); err != nil {
		return run{}, err
	}
	got := run{Index: s.current.index}
	if got.Index != s.next {
		got.gap = cmp.Or(s.current.gap, gapSlowReader)
	}
	width := 2 * len(s.radio.receivers)
	for s.next = got.Index; s.current != nil && s.current.index == s.next && len(out) >= width; {
		n := s.current.copyTo(out)
		out, got.Samples = out[n*width:], got.Samples+n
		s.consume(n)
	}
	return got, nil
}

// skipTo drops the samples before an index.
func (s *stream) skipTo(ctx context.Context, index int64) error {
	for {
		if err := s.await(ctx); err != nil || s.current.index >= index {
			return err
		}
		s.consume(int(min(index-s.current.index, int64(s.current.length()))))
	}
}

// consume moves past n samples of the current block, and on to the next if that is at hand.
func (s *stream) consume(n int) {
	b := s.current
	b.from, b.index = b.from+n, b.index+int64(n)
	if s.next = b.index; b.length() > 0 {
		return
	}
	s.ring.spare <- b
	select {
	case s.current = <-s.ring.filled:
	default:
		s.current = nil
	}
}

// timeOf gives a sample's time by the host's clock.
func (s *stream) timeOf(index int64) time.Time {
	return s.start.Add(seconds(float64(index) / s.radio.rateHz))
}
