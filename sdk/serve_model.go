package sdk

import (
	"bufio"
	"context"
	"errors"
	"os"

	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

func (s *server) BuildNetwork(ctx context.Context, req *pb.BuildNetworkRequest) (*pb.Description, error) {
	var views []View
	for _, v := range req.Views {
		views = append(views, View{Name: v.Head.Name, Classes: v.Head.Classes, Groups: v.Groups})
	}
	var err error
	s.network, err = s.plugin.Model.Build(ctx, ModelRequest{
		Config: req.Config,
		Input:  req.Input.Ints(),
		Head:   Head{Name: req.Head.Name, Classes: req.Head.Classes},
		Views:  views,
		Batch:  int(req.Batch),
		Epochs: int(req.Epochs),
		Seed:   req.Seed,
	})
	if err != nil {
		return nil, err
	}
	description := s.network.Describe()
	reply := &pb.Description{KernelPath: description.KernelPath, SecondsPerWindow: description.SecondsPerWindow, SavedBytes: description.SavedBytes, Embedding: int64(description.Embedding)}
	for _, layer := range description.Layers {
		reply.Layers = append(reply.Layers, &pb.Layer{Name: layer.Name, Output: pb.NewShape(layer.Output), Parameters: int64(layer.Parameters)})
	}
	return reply, nil
}

func (s *server) Train(ctx context.Context, req *pb.TrainRequest) (*pb.TrainResponse, error) {
	loss, err := s.network.Train(ctx, TrainRequest{Batch: s.memory.batch(req.Batch), Targets: view[int32](&s.memory, req.Targets)})
	return &pb.TrainResponse{Loss: loss}, err
}

func (s *server) EndEpoch(ctx context.Context, req *pb.EndEpochRequest) (*pb.Empty, error) {
	return &pb.Empty{}, s.network.EndEpoch(ctx, EpochRequest{Epoch: int(req.Epoch), ValidationLoss: req.ValidationLoss})
}

func (s *server) Predict(ctx context.Context, req *pb.PredictRequest) (*pb.Empty, error) {
	return &pb.Empty{}, s.network.Predict(ctx, PredictRequest{Batch: s.memory.batch(req.Batch), Scores: view[float32](&s.memory, req.Scores), Embeddings: view[float32](&s.memory, req.Embeddings)})
}

func (s *server) Save(ctx context.Context, req *pb.SaveRequest) (*pb.Empty, error) {
	return write(ctx, req, s.network.Save)
}

func (s *server) Export(ctx context.Context, req *pb.SaveRequest) (*pb.Empty, error) {
	exporter, ok := s.network.(Exporter)
	if !ok {
		return nil, errors.New("it cannot be exported")
	}
	return write(ctx, req, exporter.Export)
}

func write(ctx context.Context, req *pb.SaveRequest, save func(context.Context, SaveRequest) error) (*pb.Empty, error) {
	file, err := os.Create(req.Path)
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewWriter(file)
	if err = save(ctx, SaveRequest{To: buffered, Metadata: req.Metadata}); err == nil {
		err = buffered.Flush()
	}
	return &pb.Empty{}, errors.Join(err, file.Close())
}

func (s *server) Load(ctx context.Context, req *pb.LoadRequest) (*pb.Empty, error) {
	file, err := os.Open(req.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return &pb.Empty{}, s.network.Load(ctx, LoadRequest{From: bufio.NewReader(file)})
}
