package host

import (
	"context"
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Task is a task plugin's answer.
type Task struct {
	Used
	sdk.Classification
}

// Classify starts a task and asks it for the class of each item.
func (h *Host) Classify(ctx context.Context, use Use, items []sdk.Item) (*Task, error) {
	req := &pb.ClassifyRequest{Config: use.Config}
	for _, item := range items {
		req.Items = append(req.Items, &pb.Item{Name: item.Name, Labels: item.Labels})
	}
	p, reply, err := build(ctx, h, sdk.KindTask, use, func(p *process) (*pb.Classification, error) {
		return p.rpc.Classify(ctx, req)
	})
	if err != nil {
		return nil, err
	}
	defer p.Release()
	task := &Task{Used: p.Used(), Head: head(reply.Head), Targets: reply.Targets}
	sound := indexes(task.Targets, len(items), task.Head)
	for _, v := range reply.Views {
		view := sdk.View{Head: head(v.Head), Groups: v.Groups}
		task.Views = append(task.Views, view)
		sound = sound && indexes(view.Groups, len(task.Head.Classes), view.Head)
	}
	if !sound {
		return nil, fmt.Errorf("%s did not give every item one of its classes", p.entry)
	}
	return task, nil
}

func head(h *pb.Head) sdk.Head { return sdk.Head{Name: h.GetName(), Classes: h.GetClasses()} }

// indexes reports whether there are n indices, each that of a class of h.
func indexes(indices []int32, n int, h sdk.Head) bool {
	return len(indices) == n && !slices.ContainsFunc(indices, func(i int32) bool { return i < 0 || int(i) >= len(h.Classes) })
}
