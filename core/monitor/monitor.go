package monitor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/core/policy"
	"rf-exp.example/rf-exp.git/core/train"
)

// Monitor watches one input with one model.
type Monitor struct {
	// Input is open, and Format is what it gave.
	Input  Input
	Format Format
	Model  Model
	// Policy may be nil.
	Policy *policy.Policy
	Output Output
	Settings
}

// Settings are the user's choices.
type Settings struct {
	// Gap is the shortest silence that ends a transmission.
	Gap time.Duration
	// FloorDB, unless it is nil, fixes the noise floor, in dB of full scale.
	FloorDB *float64
	// Annotations, unless it is empty, names the SigMF metadata file to write.
	Annotations string
	// SaveDir, unless it is empty, takes samples of events until it holds SaveBytes.
	SaveDir   string
	SaveBytes int64
}

// DefaultGap bridges the three empty symbols of an idle LTE cell, and Wi-Fi's spaces between frames.
const DefaultGap = 250 * time.Microsecond

// Output shows what a monitor finds. It must be safe for concurrent use.
type Output interface {
	Event(Event) error
	Notice(text string)
}

// Summary counts what a monitor did.
type Summary struct {
	Events, Alerts, Windows int64
	// ReadS and SkippedS are seconds of air.
	ReadS, SkippedS float64
}

// session is a monitor at work.
type session struct {
	*Monitor
	// interrupt is cancelled when the user asks to stop. What has been read by then is still reported.
	interrupt context.Context

	origin   origin
	detector *activity.Detector
	windows  windows
	scorer   Scorer
	tracker  *tracker

	annotations *annotations
	saver       *saver
	summary     Summary
	// failure is the first that the output gave.
	failure error
}

// Run reports events until the input ends or ctx is cancelled. Either way, a transmission that is on gets its last report.
func (m *Monitor) Run(ctx context.Context) (Summary, error) {
	s := &session{Monitor: m, interrupt: ctx, windows: windows{cutter: m.Model.Cutter}}
	s.tracker = newTracker(len(m.Model.Classes), int64(math.Ceil(m.Format.SampleRateHz)), s.report)
	s.startDetector()
	scorer, err := m.Model.Start(ctx)
	if err != nil {
		return Summary{}, err
	}
	s.scorer = scorer
	defer s.releaseScorer()
	if s.saver, err = newSaver(m.SaveDir, m.SaveBytes, m.Format); err != nil {
		return Summary{}, err
	}
	if s.annotations, err = newAnnotations(m.Annotations, m.Format); err != nil {
		return Summary{}, err
	}

	reading, stop := context.WithCancel(ctx)
	defer stop()
	q := newQueue(m.Format.Streams)
	var readErr error
	go func() {
		defer close(q.filled)
		defer q.flush()
		readErr = m.Input.read(reading, q, s.notice)
	}()
	err = s.consume(context.WithoutCancel(ctx), q)
	stop()
	for c := range q.filled {
		q.release(c)
	}
	s.summary.SkippedS = q.skipped
	return s.summary, errors.Join(cmp.Or(err, readErr, context.Cause(ctx)), s.annotations.close())
}

func (s *session) startDetector() {
	s.detector = activity.NewDetector(activity.Settings{
		SampleRateHz: s.Format.SampleRateHz, Streams: s.Format.Streams, Step: s.Format.step, GapSamples: s.Gap.Seconds() * s.Format.SampleRateHz, FloorDB: s.FloorDB,
		Rose: func(ratio float64) {
			s.notice("The noise floor is now %.1f dB higher: for %d s the air has held nothing that can be told from noise", 10*math.Log10(ratio), activity.CoveredSeconds)
		},
	}, s.windows.add)
}

func (s *session) consume(ctx context.Context, q *queue) error {
	for c := range q.filled {
		if c.origin != nil {
			if err := s.endRun(ctx); err != nil {
				return err
			}
			if s.origin = *c.origin; s.origin.retuned {
				s.startDetector()
			}
		}
		s.summary.ReadS += float64(len(c.samples)/(2*s.Format.Streams)) / s.Format.SampleRateHz
		s.saver.remember(c.samples)
		s.detector.Feed(c.samples)
		q.release(c)
		if err := s.classify(ctx); err != nil {
			return err
		}
	}
	return s.endRun(ctx)
}

func (s *session) endRun(ctx context.Context) error {
	s.detector.Finish()
	defer s.saver.forget()
	return s.classify(ctx)
}

// classify scores the waiting windows, and hands their votes to the tracker.
func (s *session) classify(ctx context.Context) error {
	defer s.windows.clear()
	classes, size := len(s.Model.Classes), s.Model.Cutter.Shape.Size()
	values, rows, vote := s.windows.values, s.windows.rows, train.NewVote(classes)
	var logits []float32
	for _, m := range s.windows.marks {
		if m.ends {
			s.tracker.end(m.end)
			continue
		}
		if len(logits) == 0 {
			batch := min(len(rows), s.Model.Batch)
			var err error
			if logits, err = s.score(ctx, values[:batch*size], rows[:batch]); err != nil {
				s.tracker.end(s.tracker.whole.end)
				return err
			}
			values, rows = values[batch*size:], rows[batch:]
		}
		vote.Cast(logits[:classes])
		s.tracker.add(verdict{start: m.start, end: m.end, vote: vote, powers: m.power})
		logits = logits[classes:]
		s.summary.Windows++
	}
	return s.failure
}

func (s *session) report(v verdict, ongoing bool) {
	event := s.describe(v, ongoing)
	s.failure = cmp.Or(s.failure, s.Output.Event(event))
	if s.saver != nil && (s.Policy == nil || event.Alert != nil) {
		if err := s.saver.save(event, s.origin); err != nil {
			s.notice("No more samples are saved: %v", err)
			s.saver = nil
		}
	}
	if ongoing {
		return
	}
	if s.summary.Events++; event.Alert != nil {
		s.summary.Alerts++
	}
	if err := s.annotations.add(event); err != nil {
		s.notice("No more annotations are written: %v", errors.Join(err, s.annotations.close()))
		s.annotations = nil
	}
}

func (s *session) notice(format string, args ...any) { s.Output.Notice(fmt.Sprintf(format, args...)) }
