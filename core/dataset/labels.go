package dataset

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"rf-exp.example/rf-exp.git/sdk"
)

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

// Clash is a label that a recording spells almost as an earlier one does.
type Clash struct {
	Recording int
	Phrase    string
}

// Clashes finds the names and values of labels that differ only in case or spaces, once each.
func Clashes(recordings []sdk.Recording) (clashes []Clash) {
	type spelling struct {
		text      string
		recording int32
	}
	known, first, folder := map[[2]string]bool{}, map[[2]string]spelling{}, cases.Fold()
	// A name goes under the label "".
	check := func(label, text string, recording int32) {
		if known[[2]string{label, text}] {
			return
		}
		known[[2]string{label, text}] = true
		key := [2]string{label, folder.String(strings.Join(strings.Fields(norm.NFC.String(text)), ""))}
		if other, seen := first[key]; seen {
			clashes = append(clashes, Clash{int(recording), fmt.Sprintf("its %s %q differs only in case or spaces from %q in %s; spell them alike",
				cmp.Or(label, "label"), text, other.text, recordings[other.recording].Name)})
		} else {
			first[key] = spelling{text, recording}
		}
	}
	for _, s := range stretches(recordings) {
		for _, name := range s.labels.Names() {
			check("", name, s.recording)
			check(name, s.labels[name], s.recording)
		}
	}
	return clashes
}
