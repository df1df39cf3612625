package sdk

import (
	"context"
	"encoding/json"
	"errors"

	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

func (s *server) Open(ctx context.Context, req *pb.OpenRequest) (*pb.Collection, error) {
	found, err := s.plugin.Source.Open(ctx, OpenRequest{Config: req.Config, Seed: req.Seed, Dir: req.Dir})
	if err != nil {
		return nil, err
	}
	s.reader = found.Reader
	reply := &pb.Collection{Name: found.Name, Missing: found.Missing, Notes: found.Notes, Pending: found.Pending}
	for _, r := range found.Recordings {
		recording := &pb.Recording{
			Name: r.Name, Path: r.Path, Format: r.Format, Samples: r.Samples, Streams: int64(r.Streams),
			SampleRateHz: r.SampleRateHz, CenterHz: r.CenterHz, Labels: r.Labels, Simulated: r.Simulated,
			Member: r.Member, Captures: r.Captures, Faults: r.Faults, Sidecars: r.Sidecars, Continuous: r.Continuous,
		}
		// Neither holds anything that JSON cannot.
		recording.Layout, _ = json.Marshal(r.Layout)
		recording.Checksums, _ = json.Marshal(r.Checksums)
		for _, segment := range r.Segments {
			recording.Segments = append(recording.Segments, &pb.Segment{Start: segment.Start, Samples: segment.Samples, Labels: segment.Labels})
		}
		reply.Recordings = append(reply.Recordings, recording)
	}
	return reply, nil
}

func (s *server) Read(ctx context.Context, req *pb.ReadRequest) (*pb.Empty, error) {
	if s.reader == nil {
		return nil, errors.New("a recording has no path, and the source gave no Reader")
	}
	return &pb.Empty{}, s.reader.Read(ctx, ReadRequest{Spans: view[Span](&s.memory, req.Spans), Out: view[float32](&s.memory, req.Out)})
}

func (s *server) BuildStep(ctx context.Context, req *pb.BuildStepRequest) (*pb.Shape, error) {
	var err error
	s.step, err = s.plugin.Feature.Build(ctx, FeatureRequest{Config: req.Config, Input: req.Input.Ints()})
	return pb.NewShape(s.step.Output), err
}

func (s *server) Apply(ctx context.Context, req *pb.ApplyRequest) (*pb.Empty, error) {
	return &pb.Empty{}, s.step.Apply(ctx, s.memory.batch(req.In), view[float32](&s.memory, req.Out))
}

func (s *server) Classify(ctx context.Context, req *pb.ClassifyRequest) (*pb.Classification, error) {
	items := make([]Item, len(req.Items))
	for i, item := range req.Items {
		items[i] = Item{Name: item.Name, Labels: item.Labels}
	}
	classes, err := s.plugin.Task.Classify(ctx, TaskRequest{Config: req.Config, Items: items})
	if err != nil {
		return nil, err
	}
	reply := &pb.Classification{Head: &pb.Head{Name: classes.Head.Name, Classes: classes.Head.Classes}, Targets: classes.Targets}
	for _, v := range classes.Views {
		reply.Views = append(reply.Views, &pb.View{Head: &pb.Head{Name: v.Name, Classes: v.Classes}, Groups: v.Groups})
	}
	return reply, nil
}
