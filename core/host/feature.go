package host

import (
	"context"
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Batch is an [sdk.Batch] as the runner holds it.
type Batch struct {
	Data  Buffer[float32]
	Shape sdk.Shape
	Rows  Buffer[sdk.Row]
	Phase sdk.Phase
	Epoch int
}

func (b Batch) wire() *pb.Batch {
	return &pb.Batch{Data: b.Data.wire(), Shape: pb.NewShape(b.Shape), Rows: b.Rows.wire(), Phase: string(b.Phase), Epoch: int64(b.Epoch)}
}

// Step is a feature plugin built for one input shape.
type Step struct {
	*process
	Output sdk.Shape
}

// BuildStep starts a feature and builds its step.
func (h *Host) BuildStep(ctx context.Context, use Use, input sdk.Shape) (*Step, error) {
	p, output, err := build(ctx, h, sdk.KindFeature, use, func(p *process) (*pb.Shape, error) {
		return p.rpc.BuildStep(ctx, &pb.BuildStepRequest{Config: use.Config, Input: pb.NewShape(input)})
	})
	if err != nil {
		return nil, err
	}
	step := &Step{process: p, Output: output.Ints()}
	if len(step.Output) == 0 || slices.Min(step.Output) < 1 {
		step.Release()
		return nil, fmt.Errorf("%s gives windows of the shape %v; each axis needs a length of 1 or more", p.entry, []int(step.Output))
	}
	return step, nil
}

// Apply maps a batch into the start of out, and returns the mapped batch.
func (s *Step) Apply(ctx context.Context, in Batch, out Buffer[float32]) (Batch, error) {
	mapped := in
	mapped.Shape, mapped.Data = s.Output, out.First(len(in.Rows.Values)*s.Output.Size())
	return mapped, s.fill(mapped.Data.Values, s.Output.Size(), "windows", func() error {
		_, err := s.rpc.Apply(ctx, &pb.ApplyRequest{In: in.wire(), Out: mapped.Data.wire()})
		return err
	})
}
