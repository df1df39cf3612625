package dataset

import (
	"slices"

	"rf-exp.example/rf-exp.git/core/calibrate"
	"rf-exp.example/rf-exp.git/sdk"
)

// setUnknownAside takes the stretches that split.unknown names out of all, and with them any class that only
// they have. Under a holdOut, only those that are also held out are tested.
func (d *Data) setUnknownAside(all []stretch) (known []stretch, err error) {
	split := splitter{Data: d, Split: d.spec.Split}
	if len(split.Unknown) == 0 {
		return all, nil
	}
	if err := split.requireValues(all, split.Unknown, "split.unknown"); err != nil {
		return nil, err
	}
	used := make([]bool, len(d.Head.Classes))
	for _, one := range all {
		if !one.has(split.Unknown) {
			known, used[one.class] = append(known, one), true
		} else if one.has(split.HoldOut) {
			d.strangers = append(d.strangers, one)
		}
	}
	var renumbered []int32
	d.Head.Classes, renumbered = keepUsed(d.Head.Classes, used)
	if len(d.strangers) == 0 || len(d.Head.Classes) < 2 || slices.Contains(d.Head.Classes, sdk.Unknown) {
		return nil, sdk.ConfigErrorf("split.unknown", "it must name some recordings that can be tested, and leave two classes or more, none of them %q; change it", sdk.Unknown)
	}
	for i := range known {
		known[i].class = renumbered[known[i].class]
	}
	for i := range d.strangers {
		d.strangers[i].class = int32(len(d.Head.Classes))
	}
	d.Views = slices.Clone(d.Views)
	for i := range d.Views {
		view, usedGroups := &d.Views[i], make([]bool, len(d.Views[i].Classes))
		view.Groups, _ = keepUsed(view.Groups, used)
		for _, group := range view.Groups {
			usedGroups[group] = true
		}
		view.Classes, renumbered = keepUsed(view.Classes, usedGroups)
		for class, group := range view.Groups {
			view.Groups[class] = renumbered[group]
		}
	}
	return known, nil
}

// keepUsed returns a new list of the used items, and the new index of each old one.
func keepUsed[T any](items []T, used []bool) (kept []T, renumbered []int32) {
	for i, item := range items {
		if renumbered = append(renumbered, int32(len(kept))); used[i] {
			kept = append(kept, item)
		}
	}
	return kept, renumbered
}

// strangerCount is the number of unknown test windows: as many as a class has, if they fit without overlap.
func (d *Data) strangerCount() int { return min(d.quotas[Test][0], room(d.strangers, 0)) }

// TestClasses gives the classes and views that test windows have: the model's, and "unknown" if the split has any.
func (d *Data) TestClasses() ([]string, []sdk.View) {
	if len(d.strangers) == 0 {
		return d.Head.Classes, d.Views
	}
	views := slices.Clone(d.Views)
	for i, view := range views {
		views[i].Classes, views[i].Groups = calibrate.Answers(view.Classes), append(slices.Clip(view.Groups), int32(len(view.Classes)))
	}
	return calibrate.Answers(d.Head.Classes), views
}

// checkUnknownCanBeTold refuses an open-set test of a model that could never answer "unknown".
func (d *Data) checkUnknownCanBeTold() error {
	if len(d.strangers) > 0 && (d.Count(Validation) < calibrate.FewestWindows || d.spec.Calibration.UnknownShare == 0) {
		return sdk.ConfigErrorf("split.unknown", "the answer %q needs %d validation windows, and calibration.unknownShare above 0; raise them", sdk.Unknown, calibrate.FewestWindows)
	}
	return nil
}
