package usrp

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
)

// writeSamples is the most that goes to disk at once.
const writeSamples = 1 << 16

// record writes a take as it arrives. One that was cut short goes on after a gap.
func (r *radio) record(ctx context.Context, t *take, advance func(samples int64)) error {
	s, err := r.listen(ctx, t.CenterHz, t.centerField)
	if err != nil {
		return err
	}
	defer s.stop()
	if now := r.describe(t); t.stored == 0 {
		t.meta = now
	} else if t.meta.Global.SampleRateHz != now.Global.SampleRateHz || !slices.Equal(t.meta.Global.Radio.Receivers, now.Global.Radio.Receivers) {
		return fmt.Errorf("%s cannot complete %s, which was begun with another board, rate, frequency or gain; move it away to have it made again", boardsOf(r.receivers), t.Path)
	}

	tape := tape{take: t, stream: s}
	samples := make([]float32, writeSamples*2*t.Streams)
	for t.stored < t.Samples && err == nil {
		var got run
		if got, err = s.read(ctx, samples[:min(writeSamples, t.Samples-t.stored)*int64(2*t.Streams)]); err != nil {
			break
		}
		if err = tape.write(got, samples[:got.Samples*2*t.Streams]); err != nil {
			err = r.cannotStore(t, err)
		}
		advance(int64(got.Samples))
	}
	s.stop() // The radio need not wait for the disk.
	if closing := tape.close(); closing != nil {
		return cmp.Or(err, r.cannotStore(t, closing))
	}
	return err
}

// tape appends to a take's files. The metadata always goes first, so that however the writing ends, no
// samples lie on disk without their labels, or without the gap before them.
type tape struct {
	*take
	stream *stream
	file   *os.File
	// shift leads from the stream's indices to the recording's global ones.
	shift   int64
	encoded []byte
}

func (t *tape) write(got run, samples []float32) (err error) {
	if t.file == nil {
		err = t.open(got.Index)
	} else if got.gap != "" {
		err = t.mark(got.Index, got.gap)
	}
	if err != nil {
		return err
	}
	t.encoded = sampleformat.AppendCF32(t.encoded[:0], samples, t.Streams)
	n, err := t.file.Write(t.encoded)
	t.stored += int64(n) / t.stream.radio.frameBytes()
	return err
}

// open readies the files for the stream's sample at index.
func (t *tape) open(index int64) (err error) {
	global, gap := int64(0), ""
	if t.stored > 0 {
		last := t.meta.Captures[len(t.meta.Captures)-1]
		elapsed := t.stream.timeOf(index).Sub(startOf(last)).Seconds() * t.stream.radio.rateHz
		global, gap = missingBefore(last)+max(int64(last.Start)+int64(elapsed), t.stored+1), gapInterrupted
	}
	t.shift = global - index
	if err := t.mark(index, gap); err != nil {
		return err
	}
	if t.file, err = os.OpenFile(t.Path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644); err != nil {
		return err
	}
	return t.trim()
}

// mark starts a new capture with the stream's sample at index.
func (t *tape) mark(index int64, gap string) error {
	capture := t.stream.capture(index, t.stored, index+t.shift)
	capture.Gap = gap
	t.meta.Captures = append(t.meta.Captures, capture)
	return t.saveMeta(t.meta)
}

// trim cuts off the part of a sample that a full disk or a kill has left.
func (t *tape) trim() error { return t.file.Truncate(t.stored * t.stream.radio.frameBytes()) }

func (t *tape) close() error {
	switch {
	case t.file == nil:
		return nil
	case t.stored == 0:
		return cmp.Or(t.file.Close(), os.Remove(t.Path), os.Remove(t.metaPath()))
	}
	return cmp.Or(t.trim(), t.file.Sync(), t.file.Close())
}
