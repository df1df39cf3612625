package sdk

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Feature makes a step that maps each window to another. It never sees labels.
type Feature interface {
	// Build is called before training, also by `vet`. It replaces any step built before.
	// Refuse an input shape that does not fit with a [ConfigError].
	Build(ctx context.Context, req FeatureRequest) (Step, error)
}

// FeatureRequest asks for a step that takes windows of one shape.
type FeatureRequest struct {
	Config Config
	Input  Shape
}

// RequireIQ returns a [ConfigError] unless the input has a source's shape, {samples, 2, streams}.
func (r FeatureRequest) RequireIQ() error {
	if len(r.Input) != 3 || r.Input[1] != 2 {
		return ConfigErrorf("", "this step takes I/Q windows (samples x 2 x streams) but gets %s; put it before the step that changes the shape", r.Input)
	}
	return nil
}

// Step is a feature built for one input shape.
type Step struct {
	// Output is the shape of the windows that Apply gives.
	Output Shape
	// Apply is called for each batch, one call at a time. It overwrites all of out, which has room
	// for len(in.Rows) windows of Output. A window's result must not depend on the other windows.
	Apply func(ctx context.Context, in Batch, out []float32) error
}

// EachWindow returns the step that calls apply on every window and its place in the output.
func EachWindow(output Shape, apply func(row Row, in, out []float32)) Step {
	size := output.Size()
	return Step{Output: output, Apply: func(_ context.Context, in Batch, out []float32) error {
		for i, row := range in.Rows {
			apply(row, in.Window(i), out[i*size:(i+1)*size])
		}
		return nil
	}}
}

// leastShare is the fewest values that are worth waking another core for.
const leastShare = 1 << 15

// Spread returns the same step with each batch shared among the cores, which lets it keep up with a GPU.
// Apply must then be safe to call on several parts of a batch at once.
func (s Step) Spread() Step {
	size := s.Output.Size()
	return Step{Output: s.Output, Apply: func(ctx context.Context, in Batch, out []float32) error {
		rows, inSize := len(in.Rows), in.Shape.Size()
		parts := min(runtime.GOMAXPROCS(0), rows, len(in.Data)/leastShare)
		if parts < 2 {
			return s.Apply(ctx, in, out)
		}
		var group errgroup.Group
		for p := range parts {
			from, to, part := p*rows/parts, (p+1)*rows/parts, in
			part.Rows, part.Data = in.Rows[from:to], in.Data[from*inSize:to*inSize]
			group.Go(func() error { return s.Apply(ctx, part, out[from*size:to*size]) })
		}
		return group.Wait()
	}}
}
