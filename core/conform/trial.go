package conform

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

const (
	seed = 1
	// fullBatch counts the windows of a batch that is not short.
	fullBatch = 8
)

// shortBatches are the sizes of the last batches that are tried.
var shortBatches = []int{3, 1}

// trial gives some work a host of its own, and so new processes.
type trial struct {
	*suite
	*host.Host
	record
	ctx   context.Context
	scope *host.Scope
	dir   string
}

func (s *suite) try(ctx context.Context, threads int, work func(*trial) error) error {
	// A deadline would travel with each call, and the plugin could meet it first.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(s.Timeout, func() { cancel(fmt.Errorf("%s hangs, or needs a longer timeout than %s", s.entry, s.Timeout)) }).Stop()
	dir, err := os.MkdirTemp("", "rf-exp-check-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	h, err := host.New(host.NewCatalog(ctx, []host.Entry{s.entry}))
	if err != nil {
		return err
	}
	defer h.Close()
	h.Threads, h.Recordings = threads, filepath.Join(dir, "recordings")
	return work(&trial{suite: s, Host: h, ctx: ctx, scope: h.NewScope(), dir: dir})
}

// shared returns a copy of values that the plugin can see. Like make, it panics when out of memory.
func shared[T any](t *trial, values []T) host.Buffer[T] {
	buffer := host.Alloc[T](t.scope, len(values))
	if err := t.scope.Err(); err != nil {
		panic(err)
	}
	copy(buffer.Values, values)
	return buffer
}

// blank returns room for an answer of n values.
func (t *trial) blank(n int) host.Buffer[float32] {
	return shared(t, slices.Repeat([]float32{host.Blank}, n))
}

// batch returns n windows of noise, from window number first on. Window 1 ends in padding.
func (t *trial) batch(phase sdk.Phase, first, n int) host.Batch {
	var data []float32
	var rows []sdk.Row
	for i := first; i < first+n; i++ {
		row := sdk.Row{Offset: int64(i * t.Input[0]), Seed: random.Seed(seed, "row", i), SampleRateHz: 5e6, Recording: int32(i % 3), Valid: int32(t.Input[0])}
		if i == 1 {
			row.Valid -= row.Valid / 4
		}
		window, noise := make([]float32, t.Input.Size()), random.New(seed, "window", i)
		for k := range int(row.Valid) * t.Input[1:].Size() {
			window[k] = float32(noise.NormFloat64())
		}
		data, rows = append(data, window...), append(rows, row)
	}
	return host.Batch{Data: shared(t, data), Shape: t.Input, Rows: shared(t, rows), Phase: phase}
}

// leaving makes a call that must leave its batch as it is.
func leaving(batch host.Batch, call func() error) error {
	data, rows := slices.Clone(batch.Data.Values), slices.Clone(batch.Rows.Values)
	if err := call(); err != nil {
		return err
	}
	if !slices.Equal(data, batch.Data.Values) || !slices.Equal(rows, batch.Rows.Values) {
		return fmt.Errorf("it wrote to a %s batch that it was given; work on a copy", batch.Phase)
	}
	return nil
}

// checkFilled demands that an answer, made of parts of one shape, was written in full with finite numbers.
func checkFilled(what string, values []float32, shape sdk.Shape) error {
	for i, v := range values {
		if host.IsBlank(v) {
			return fmt.Errorf("it left value %d of %s unwritten, or added to what was there; it must overwrite all %s", i%shape.Size(), what, shape)
		} else if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return fmt.Errorf("it gives %v in %s, as value %d of window %d (the inputs are finite, and window 1 ends in zeros)", v, what, i%shape.Size(), i/shape.Size())
		}
	}
	return nil
}

// near allows for arithmetic that is ordered otherwise for another size of batch.
func near(got, want []float32) bool {
	largest := float64(max(slices.Max(want), -slices.Min(want)))
	return slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-4*largest })
}

// record holds a plugin's answers, in order.
type record struct {
	answers    []answer
	kernelPath string
}

type answer struct {
	what  string
	value any
}

func (r *record) note(what string, value any) { r.answers = append(r.answers, answer{what, value}) }

// differs names the first answer that is not the same in both records, or is empty.
func (r *record) differs(other record) string {
	for i, a := range r.answers {
		if i >= len(other.answers) || !reflect.DeepEqual(a, other.answers[i]) {
			return a.what
		}
	}
	return ""
}
