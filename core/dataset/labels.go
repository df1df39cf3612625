package dataset

import "rf-exp.example/rf-exp.git/sdk"

// ClassLabels tells what each class is, by the name of the head and of each view.
func (d *Data) ClassLabels() []sdk.Labels {
	labels := make([]sdk.Labels, len(d.Head.Classes))
	for class, name := range d.Head.Classes {
		labels[class] = sdk.Labels{d.Head.Name: name}
		for _, view := range d.Views {
			labels[class][view.Name] = view.Classes[view.Groups[class]]
		}
	}
	return labels
}
