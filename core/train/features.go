package train

import (
	"context"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

// Output is the shape that the feature steps give a window.
func (p *Pipeline) Output() sdk.Shape { return p.shapeOf(len(p.stages)) }

// Features shows visit what the feature steps make of each batch of a pass, in order. It needs no network.
func (p *Pipeline) Features(ctx context.Context, pass Pass, visit func(windows []float32) error) error {
	return p.feed(ctx, pass, func(batch host.Batch, _ host.Buffer[int32]) error { return visit(batch.Data.Values) })
}
