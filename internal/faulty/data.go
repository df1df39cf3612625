package faulty

import (
	"context"
	"fmt"
	"strconv"

	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

type source struct{ fault }

func (s source) Open(context.Context, sdk.OpenRequest) (sdk.Collection, error) {
	found := sdk.Collection{Reader: s}
	for i := range 6 {
		r := sdk.Recording{Name: strconv.Itoa(i), Samples: 4096, Streams: 1, Labels: sdk.Labels{"protocol": strconv.Itoa(i % 2)}, Simulated: true}
		switch s.fault {
		case "same names":
			r.Name = "twin"
		case "absolute names":
			r.Name = "/data/" + r.Name
		}
		found.Recordings = append(found.Recordings, r)
	}
	return found, nil
}

func (s source) Read(ctx context.Context, req sdk.ReadRequest) error {
	added, out := s.work(ctx), req.Out
	for _, span := range req.Spans {
		switch s.fault {
		case "ignores offsets":
			span.Offset = 0
		case "unwritten":
			span.Samples /= 2
		}
		for i := range 2 * int64(span.Samples) {
			out[0], out = added+float32(random.At(uint64(span.Recording), uint64(2*span.Offset+i))%256)/256, out[1:]
		}
	}
	return nil
}

type feature struct{ fault }

var builds float32

func (f feature) Build(_ context.Context, req sdk.FeatureRequest) (sdk.Step, error) {
	var config struct{ Gain float32 }
	err := req.Config.Decode(&config)
	if builds++; f.fault == "remembers builds" {
		config.Gain *= builds
	}
	step := sdk.Step{Output: req.Input}
	switch f.fault {
	case "unwritten":
		step.Output = append(sdk.Shape{2 * req.Input[0]}, req.Input[1:]...)
	case "overruns":
		step.Output = sdk.Shape{1}
	case "empty shape":
		step.Output = sdk.Shape{0, 2}
	}
	firstRows := 0
	step.Apply = func(ctx context.Context, in sdk.Batch, out []float32) error {
		added := f.work(ctx)
		if firstRows = max(firstRows, len(in.Rows)); f.fault == "whole batches only" && len(in.Rows) < firstRows {
			return fmt.Errorf("want %d windows", firstRows)
		}
		if f.fault == "mixes windows" {
			added = in.Data[0]
		}
		for i, v := range in.Data {
			out[i] = config.Gain*v + added
		}
		if f.fault == "writes its input" {
			clear(in.Data)
		}
		return nil
	}
	return step, err
}

type task struct{ fault }

func (t task) Classify(ctx context.Context, req sdk.TaskRequest) (sdk.Classification, error) {
	found := sdk.Classification{Head: sdk.Head{Name: "parity", Classes: []string{fmt.Sprint("even", t.work(ctx)), "odd"}}}
	for i := range req.Items {
		found.Targets = append(found.Targets, int32(i%2))
	}
	switch t.fault {
	case "unwritten":
		found.Targets = found.Targets[1:]
	case "same names":
		found.Head.Classes[0] = "odd"
	}
	return found, nil
}
