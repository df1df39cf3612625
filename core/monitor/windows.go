package monitor

import (
	"slices"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// mark is a window, or the end of a transmission, in order of time.
type mark struct {
	start, end int64
	power      float64
	ends       bool
}

// windows lays windows over transmissions as `predict` does over recordings, and holds them until they are scored.
type windows struct {
	cutter *dataset.Cutter

	values []float32
	rows   []sdk.Row
	marks  []mark

	// The transmission began at start, and has given count windows. rest holds its samples from the next one's start.
	on           bool
	start, count int64
	rest         []float32
}

func (w *windows) add(p activity.Piece) {
	if !w.on {
		w.on, w.start, w.count, w.rest = true, p.Start, 0, w.rest[:0]
	}
	width := w.cutter.Shape[1:].Size()
	w.rest = append(w.rest, p.Samples...)
	used := 0
	for span := w.cutter.Span * width; len(w.rest)-used >= span; {
		used += w.cut(w.rest[used:][:span]) * width
	}
	w.rest = slices.Delete(w.rest, 0, used)
	if p.Last {
		if w.count == 0 {
			w.cut(w.rest)
		}
		w.on, w.marks = false, append(w.marks, mark{end: p.Start + int64(len(p.Samples)/width), ends: true})
	}
}

// cut adds the next window, and returns the number of samples from its start to that of the one after.
func (w *windows) cut(samples []float32) int {
	size, streams := w.cutter.Shape.Size(), w.cutter.Shape[2]
	start, end := w.start+w.cutter.Offset(w.count), w.start+w.cutter.Offset(w.count+1)
	w.values = slices.Grow(w.values, size)[:len(w.values)+size]
	valid := w.cutter.Cut(w.values[len(w.values)-size:], samples)
	w.rows = append(w.rows, sdk.Row{Offset: start, Seed: random.At(0, uint64(start)), SampleRateHz: w.cutter.RateHz, Valid: int32(valid)})
	w.marks = append(w.marks, mark{start: start, end: end, power: dsp.Power(samples, streams)})
	w.count++
	return int(end - start)
}

func (w *windows) clear() { w.values, w.rows, w.marks = w.values[:0], w.rows[:0], w.marks[:0] }
