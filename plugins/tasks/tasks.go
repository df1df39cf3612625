// Package tasks holds paper 1's three tasks, and one for any label. Their classes are the label values found, sorted.
package tasks

import (
	"context"
	_ "embed"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/sdk"
)

// The tasks `protocol`, `transmitter` and `joint`.
var (
	Protocol    = newPlugin("protocol", "Classifies by the label `protocol`", "protocol")
	Transmitter = newPlugin("transmitter", "Classifies by the label `transmitter`", "transmitter")
	Joint       = newPlugin("joint", "Classifies by both, as `<transmitter>_<protocol>`, and also scores each alone", "transmitter", "protocol")
)

// Label is the task `label`.
var Label = sdk.Plugin{Name: "label", Summary: "Classifies by any label, such as `modulation`, or by several jointly", Schema: labelSchema, Task: byChosenLabels{}}

//go:embed label.cue
var labelSchema string

type byChosenLabels struct{}

func (byChosenLabels) Classify(ctx context.Context, req sdk.TaskRequest) (sdk.Classification, error) {
	var one struct{ By string }
	if req.Config.Decode(&one) == nil {
		return byLabels{one.By, []string{one.By}}.Classify(ctx, req)
	}
	var several struct{ By []string }
	if err := req.Config.Decode(&several); err != nil {
		return sdk.Classification{}, err
	}
	if len(slices.Compact(slices.Sorted(slices.Values(several.By)))) < len(several.By) {
		return sdk.Classification{}, sdk.ConfigErrorf("by", "a label is named twice; name each once")
	}
	return byLabels{strings.Join(several.By, "_"), several.By}.Classify(ctx, req)
}

func newPlugin(name, summary string, labels ...string) sdk.Plugin {
	return sdk.Plugin{Name: name, Summary: summary, Schema: "#Config: {}\n", Task: byLabels{name, labels}}
}

// byLabels names a class by joining the values of some labels. With several, each is also a view.
type byLabels struct {
	name   string
	labels []string
}

func (t byLabels) Classify(_ context.Context, req sdk.TaskRequest) (sdk.Classification, error) {
	names := make([]string, len(req.Items))
	parts := map[string][]string{} // by class name
	for i, item := range req.Items {
		values, err := t.values(item)
		if err != nil {
			return sdk.Classification{}, err
		}
		names[i] = strings.Join(values, "_")
		if other, seen := parts[names[i]]; seen && !slices.Equal(other, values) {
			return sdk.Classification{}, sdk.ConfigErrorf("", "the labels %q and %q both give the class %q; rename one", other, values, names[i])
		}
		parts[names[i]] = values
	}
	var result sdk.Classification
	result.Head, result.Targets = number(t.name, names)
	if len(t.labels) == 1 {
		return result, nil
	}
	for k, label := range t.labels {
		var values []string
		for _, class := range result.Head.Classes {
			values = append(values, parts[class][k])
		}
		head, groups := number(label, values)
		result.Views = append(result.Views, sdk.View{Head: head, Groups: groups})
	}
	return result, nil
}

func (t byLabels) values(item sdk.Item) ([]string, error) {
	values := make([]string, len(t.labels))
	for k, label := range t.labels {
		if values[k] = item.Labels[label]; values[k] == "" {
			return nil, sdk.ConfigErrorf("", "recording %s has no label %q (it has {%s}); give it one in the source, as `labels: %s: \"...\"`, or choose another task, as `task: {use: \"label\", by: \"...\"}`",
				item.Name, label, item.Labels, label)
		}
	}
	return values, nil
}

// number returns the head whose classes are the distinct values, sorted, and each value's index in it.
func number(name string, values []string) (sdk.Head, []int32) {
	classes := slices.Compact(slices.Sorted(slices.Values(values)))
	indices := make([]int32, len(values))
	for i, value := range values {
		index, _ := slices.BinarySearch(classes, value)
		indices[i] = int32(index)
	}
	return sdk.Head{Name: name, Classes: classes}, indices
}
