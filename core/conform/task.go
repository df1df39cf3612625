package conform

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"rf-exp.example/rf-exp.git/sdk"
)

var task = kind{exercise: exerciseTask, build: buildTask}

// simulatorLabels are those of the built-in simulation's recordings.
var simulatorLabels = map[string][]string{
	"protocol":    head.Classes,
	"transmitter": {"bes", "browning", "honors", "meb"},
	"day":         {"1", "2"},
	"set":         {"1", "2"},
}

// items has one for each combination of the labels' values.
func (t *trial) items() []sdk.Item {
	labels := maps.Clone(simulatorLabels)
	maps.Copy(labels, t.Labels)
	items := []sdk.Item{{Name: "recording"}}
	for _, name := range slices.Sorted(maps.Keys(labels)) {
		var more []sdk.Item
		for _, item := range items {
			for _, value := range labels[name] {
				more = append(more, sdk.Item{Name: item.Name + "_" + value, Labels: item.Labels.With(sdk.Labels{name: value})})
			}
		}
		items = more
	}
	return items
}

func buildTask(t *trial) (func(context.Context) error, error) {
	items := t.items()
	call := func(ctx context.Context) error {
		_, err := t.Classify(ctx, t.use, items)
		return err
	}
	return call, call(t.ctx)
}

func exerciseTask(t *trial) error {
	found, err := t.Classify(t.ctx, t.use, t.items())
	if err != nil {
		return err
	}
	t.note("the classes or their order", found.Classification)
	heads := []sdk.Head{found.Head}
	for _, view := range found.Views {
		heads = append(heads, view.Head)
	}
	for _, h := range heads {
		if distinct := slices.Compact(slices.Sorted(slices.Values(h.Classes))); len(distinct) < len(h.Classes) || distinct[0] == "" {
			return fmt.Errorf("%q has the classes %q; each needs a name of its own", h.Name, h.Classes)
		}
	}
	return nil
}
