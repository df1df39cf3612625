package faulty

import (
	"context"
	"encoding/binary"
	"fmt"

	"rf-exp.example/rf-exp.git/sdk"
)

type model struct{ fault }

func (m model) Build(_ context.Context, req sdk.ModelRequest) (sdk.Network, error) {
	return &network{fault: m.fault, ModelRequest: req}, nil
}

// network has one weight, which moves with momentum.
type network struct {
	fault
	sdk.ModelRequest
	state struct{ Weight, Momentum float32 }
}

func (n *network) Describe() sdk.Description {
	description := sdk.Description{Layers: []sdk.Layer{{Name: "scale", Output: sdk.Shape{len(n.Head.Classes)}, Parameters: 1}}}
	if n.fault == "no embedding" {
		description.Embedding = 4
	}
	return description
}

func (n *network) Train(ctx context.Context, req sdk.TrainRequest) (float64, error) {
	if n.fault == "whole batches only" && len(req.Targets) < n.Batch {
		return 0, fmt.Errorf("want %d windows", n.Batch)
	}
	n.state.Momentum = n.state.Momentum/2 + req.Batch.Data[0]
	n.state.Weight += n.state.Momentum / 8
	return float64(n.state.Weight*n.state.Weight + n.work(ctx)), nil
}

func (*network) EndEpoch(context.Context, sdk.EpochRequest) error { return nil }

func (n *network) Predict(_ context.Context, req sdk.PredictRequest) error {
	classes := len(n.Head.Classes)
	for i := range req.Scores {
		switch window := i / classes; {
		case n.fault == "unwritten" && i%classes == 0:
		case n.fault == "mixes windows":
			req.Scores[i] = req.Batch.Data[0]
		default:
			req.Scores[i] = n.state.Weight * req.Batch.Window(window)[i%classes]
		}
	}
	return nil
}

func (n *network) Save(_ context.Context, req sdk.SaveRequest) error {
	return binary.Write(req.To, binary.LittleEndian, n.state)
}

func (n *network) Load(_ context.Context, req sdk.LoadRequest) error {
	switch n.fault {
	case "loads nothing":
		return nil
	case "forgets momentum":
		return binary.Read(req.From, binary.LittleEndian, &n.state.Weight)
	}
	return binary.Read(req.From, binary.LittleEndian, &n.state)
}
