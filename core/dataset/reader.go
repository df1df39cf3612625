package dataset

import (
	"context"
	"math"
	"unsafe"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// Reader reads batches of a data set's windows, resampled where the spec asks.
type Reader struct {
	data    *Data
	samples *Samples
	spans   host.Buffer[sdk.Span]
	// raw holds a batch before resampling or padding. It is empty if there is neither.
	raw host.Buffer[float32]
}

// NewReader returns a reader for batches of up to batch windows, with its buffers in scope.
func (d *Data) NewReader(samples *Samples, scope *host.Scope, batch int) *Reader {
	r := &Reader{data: d, samples: samples, spans: host.Alloc[sdk.Span](scope, batch)}
	if !d.readsInPlace() {
		longest := 0
		for recording := range d.Recordings {
			longest = max(longest, d.span(int32(recording)))
		}
		r.raw = host.Alloc[float32](scope, batch*longest*d.Shape[1:].Size())
	}
	return r
}

// Read puts windows at the start of out, and describes them in rows. Each row's seed derives from seed.
func (r *Reader) Read(ctx context.Context, windows []Window, seed uint64, rows []sdk.Row, out host.Buffer[float32]) error {
	d, spans := r.data, r.spans.First(len(windows))
	width, size, total := d.Shape[1:].Size(), d.Shape.Size(), 0
	for i, w := range windows {
		rows[i] = sdk.Row{
			Offset: w.Offset, Recording: w.Recording, Valid: int32(d.Shape[0]), SampleRateHz: d.WindowRate(w.Recording),
			Seed: random.At(random.At(seed, uint64(w.Recording)), uint64(w.Offset)),
		}
		spans.Values[i] = sdk.Span{Offset: w.Offset, Recording: w.Recording, Samples: int32(d.span(w.Recording))}
		if end, padded := d.ends[w.Recording]; padded {
			spans.Values[i].Samples = int32(end - w.Offset)
			rows[i].Valid = int32(d.outputLength(w.Recording, end-w.Offset))
		}
		total += int(spans.Values[i].Samples) * width
	}
	raw := r.raw
	if d.readsInPlace() {
		raw = out
	}
	if err := r.samples.Read(ctx, spans, raw.First(total)); err != nil {
		return err
	}
	rest := raw.Values
	for i, span := range spans.Values {
		recording, in, window := &d.Recordings[span.Recording], rest[:int(span.Samples)*width], out.Values[i*size:][:size]
		if !Finite(in) {
			return r.samples.notFinite(span)
		}
		valid := int(rows[i].Valid) * width
		if resampler := d.resamplers[recording.SampleRateHz]; resampler != nil {
			resampler.Resample(window[:valid], in, width)
		} else if !d.readsInPlace() {
			copy(window, in)
		}
		clear(window[valid:])
		rest = rest[len(in):]
	}
	return nil
}

// readsInPlace reports whether every window is just a span of its recording.
func (d *Data) readsInPlace() bool { return len(d.resamplers) == 0 && len(d.ends) == 0 }

// Finite reports whether no value is NaN or infinite.
func Finite(values []float32) bool {
	// Adding 1 to an exponent of all ones, and to no other, carries into the top bit. A word holds two values.
	const exponents, ones, tops = 0x7f8000007f800000, 0x0080000000800000, 0x8000000080000000
	var carries uint64
	for ; len(values) >= 8; values = values[8:] {
		w := (*[4]uint64)(unsafe.Pointer(&values[0]))
		carries |= (w[0]&exponents + ones) | (w[1]&exponents + ones) | (w[2]&exponents + ones) | (w[3]&exponents + ones)
	}
	for _, v := range values {
		carries |= uint64(math.Float32bits(v))&exponents + ones
	}
	return carries&tops == 0
}
