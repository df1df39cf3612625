package conform

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

var source = kind{exercise: exerciseSource, build: buildSource, shortBatch: shortReads}

// spanSamples is the most that is read from one place of a recording.
const spanSamples = 1000

func (t *trial) open(ctx context.Context) (*dataset.Samples, error) {
	return dataset.Open(ctx, t.Host, spec.Plugin{Use: t.use}, seed)
}

// spansOf gives the start and the end of the first and the last recording, if they can be read yet.
func spansOf(samples *dataset.Samples) (spans []sdk.Span) {
	if samples.Source.Pending {
		return nil
	}
	for _, i := range []int{0, len(samples.Recordings) - 1} {
		total := samples.Recordings[i].Samples
		n := min(total, spanSamples)
		spans = append(spans, sdk.Span{Recording: int32(i), Samples: int32(n)}, sdk.Span{Recording: int32(i), Offset: total - n, Samples: int32(n)})
	}
	return spans
}

func valuesIn(samples *dataset.Samples, spans []sdk.Span) (values int) {
	for _, span := range spans {
		values += int(span.Samples) * 2 * samples.Recordings[span.Recording].Streams
	}
	return values
}

func (t *trial) read(samples *dataset.Samples, spans ...sdk.Span) ([]float32, error) {
	if len(spans) == 0 {
		return nil, nil
	}
	out := t.blank(valuesIn(samples, spans))
	if err := samples.Read(t.ctx, shared(t, spans), out); err != nil {
		return nil, err
	}
	return slices.Clone(out.Values), checkFilled("a read's output", out.Values, sdk.Shape{len(out.Values)})
}

func buildSource(t *trial) (func(context.Context) error, error) {
	samples, err := t.open(t.ctx)
	if err != nil {
		return nil, err
	}
	if spans := spansOf(samples); samples.Recordings[0].Path == "" && len(spans) > 0 {
		asked, out := shared(t, spans), t.blank(valuesIn(samples, spans))
		return func(ctx context.Context) error { return samples.Read(ctx, asked, out) }, nil
	}
	samples.Close()
	return func(ctx context.Context) error {
		samples, err := t.open(ctx)
		if err == nil {
			samples.Close()
		}
		return err
	}, nil
}

func exerciseSource(t *trial) error {
	samples, err := t.open(t.ctx)
	if err != nil {
		return err
	}
	defer samples.Close()
	recordings := slices.Clone(samples.Recordings)
	for i, r := range recordings {
		if filepath.IsAbs(r.Name) || r.Path != "" && !filepath.IsAbs(r.Path) {
			return fmt.Errorf("a recording has the name %q and the path %q; a path must be absolute, and a name must not", r.Name, r.Path)
		}
		recordings[i].Path = filepath.Base(r.Path) // Each trial has its own folder for a radio's recordings.
	}
	t.note("the recordings or their order", recordings)
	values, err := t.read(samples, spansOf(samples)...)
	t.note("the samples", values)
	return err
}

// shortReads demands the same samples from one long call as from short ones in reverse order.
func shortReads(t *trial) error {
	samples, err := t.open(t.ctx)
	if err != nil {
		return err
	}
	defer samples.Close()
	spans := spansOf(samples)
	whole, err := t.read(samples, spans...)
	if err != nil {
		return err
	}
	for _, span := range slices.Backward(spans) {
		for _, n := range []int32{1, span.Samples / 3, span.Samples} {
			if n = min(n, span.Samples); n == 0 {
				continue
			}
			span.Samples -= n
			end := sdk.Span{Recording: span.Recording, Offset: span.Offset + int64(span.Samples), Samples: n}
			part, err := t.read(samples, end)
			if err != nil {
				return err
			}
			if !slices.Equal(part, whole[len(whole)-len(part):]) {
				return fmt.Errorf("recording %s has other samples from %d on when a read is cut otherwise; a sample must depend only on the configuration, the seed, its recording and its index",
					samples.Recordings[end.Recording].Name, end.Offset)
			}
			whole = whole[:len(whole)-len(part)]
		}
	}
	return nil
}
