package host

import (
	"context"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Network is a model plugin built for one input shape and head. Its methods are those of [sdk.Network].
type Network struct {
	*process
	sdk.Description
	standsIn bool
}

// BuildNetwork starts a model and builds its network, with the configuration of use.
func (h *Host) BuildNetwork(ctx context.Context, use Use, req sdk.ModelRequest) (*Network, error) {
	var views []*pb.View
	for _, v := range req.Views {
		views = append(views, &pb.View{Head: &pb.Head{Name: v.Name, Classes: v.Classes}, Groups: v.Groups})
	}
	p, reply, err := build(ctx, h, sdk.KindModel, use, func(p *process) (*pb.Description, error) {
		return p.rpc.BuildNetwork(ctx, &pb.BuildNetworkRequest{
			Config: use.Config,
			Input:  pb.NewShape(req.Input),
			Head:   &pb.Head{Name: req.Head.Name, Classes: req.Head.Classes},
			Views:  views,
			Batch:  int64(req.Batch),
			Epochs: int64(req.Epochs),
			Seed:   req.Seed,
		})
	})
	if err != nil {
		return nil, err
	}
	network := &Network{process: p, KernelPath: reply.KernelPath, SecondsPerWindow: reply.SecondsPerWindow, SavedBytes: reply.SavedBytes, Embedding: int(reply.Embedding)}
	for _, layer := range reply.Layers {
		network.Layers = append(network.Layers, sdk.Layer{Name: layer.Name, Output: layer.Output.Ints(), Parameters: int(layer.Parameters)})
	}
	return network, nil
}

// Train takes one optimiser step, and returns the batch's mean loss.
func (n *Network) Train(ctx context.Context, batch Batch, targets Buffer[int32]) (float64, error) {
	if n.standsIn {
		return 0, ErrElsewhere
	}
	reply, err := n.rpc.Train(ctx, &pb.TrainRequest{Batch: batch.wire(), Targets: targets.wire()})
	return reply.GetLoss(), err
}

// EndEpoch reports a finished epoch.
func (n *Network) EndEpoch(ctx context.Context, req sdk.EpochRequest) error {
	_, err := n.rpc.EndEpoch(ctx, &pb.EndEpochRequest{Epoch: int64(req.Epoch), ValidationLoss: req.ValidationLoss})
	return err
}

// Predict fills scores with a logit for each window and class.
func (n *Network) Predict(ctx context.Context, batch Batch, scores Buffer[float32]) error {
	return n.Embed(ctx, batch, scores, Buffer[float32]{})
}

// Embed is Predict, and also fills embeddings with Description.Embedding values for each window.
func (n *Network) Embed(ctx context.Context, batch Batch, scores, embeddings Buffer[float32]) error {
	if n.standsIn {
		return ErrElsewhere
	}
	req := &pb.PredictRequest{Batch: batch.wire(), Scores: scores.wire()}
	if len(embeddings.Values) > 0 {
		req.Embeddings = embeddings.wire()
	}
	return n.fill(scores.Values, 1, "scores", func() error {
		return n.fill(embeddings.Values, max(1, n.Embedding), "embeddings", func() error {
			_, err := n.rpc.Predict(ctx, req)
			return err
		})
	})
}

// Export writes the network to a file as ONNX.
func (n *Network) Export(ctx context.Context, path string, metadata map[string]string) error {
	_, err := n.rpc.Export(ctx, &pb.SaveRequest{Path: path, Metadata: metadata})
	return err
}

// Save writes the network to a file.
func (n *Network) Save(ctx context.Context, path string, metadata map[string]string) error {
	_, err := n.rpc.Save(ctx, &pb.SaveRequest{Path: path, Metadata: metadata})
	return err
}

// Load restores the network from a file that Save wrote.
func (n *Network) Load(ctx context.Context, path string) error {
	if n.standsIn {
		return ErrElsewhere
	}
	_, err := n.rpc.Load(ctx, &pb.LoadRequest{Path: path})
	return err
}
