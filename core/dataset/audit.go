package dataset

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// tellingRatio is how far above chance a property must score, alone, to be named.
const tellingRatio = 1.5

// share is a stretch's windows.
type share struct {
	stretch
	windows [parts]int
}

// property is something known of a stretch without a look at its samples.
type property func(stretch) string

// Audit tells what the sets share, and what gives the class away. It also puts the latter as notes.
func (d *Data) Audit() (audit results.Audit, notes []string) {
	shares, labels := d.shares(), labelNames(stretches(d.Recordings))
	audit.Recordings = sharing(shares, func(s stretch) string { return d.Recordings[s.recording].Name })
	suspect := func(name string, of property, noted bool) {
		chance := 1 / float64(len(d.Head.Classes))
		if accuracy := d.lookUp(shares, of); accuracy >= tellingRatio*chance {
			audit.Giveaways = append(audit.Giveaways, results.Giveaway{Name: name, Accuracy: accuracy})
			if !noted {
				notes = append(notes, fmt.Sprintf("A guess from %s alone scores %.3f, where chance is %.3f, so a model could learn that in place of the class.", name, accuracy, chance))
			}
		}
	}
	_, ratesNoted := distinctRates(d.TrainingRates())
	suspect("the sample rate", func(s stretch) string { return fmt.Sprint(d.Recordings[s.recording].SampleRateHz) }, ratesNoted)
	suspect("the centre frequency", func(s stretch) string { return fmt.Sprint(d.Recordings[s.recording].CenterHz) }, false)
	suspect("the sample format", func(s stretch) string { return d.Recordings[s.recording].Format }, false)
	asked := d.askedFor(labels, shares)
	for _, label := range labels {
		value := func(s stretch) string { return s.labels[label] }
		shared := sharing(shares, value)
		shared.Label = label
		audit.Labels = append(audit.Labels, shared)
		// A label with a value for each recording tells no more than that recordings are shared.
		namesRecordings := shared.Train >= audit.Recordings.Train && shared.Train > len(d.Head.Classes)
		if !namesRecordings && !slices.Contains(asked, label) {
			suspect(fmt.Sprintf("the label %q", label), value, false)
		}
	}
	return audit, notes
}

// shares lists the stretches that have windows.
func (d *Data) shares() []share {
	all := stretches(d.Recordings)
	shares := make([]share, len(all))
	for part := range parts {
		windows := d.Windows(part)
		for i, home := range homes(all, windows) {
			shares[home].stretch, shares[home].class = all[home], windows[i].Class
			shares[home].windows[part]++
		}
	}
	return slices.DeleteFunc(shares, func(s share) bool { return s.windows == [parts]int{} })
}

func sharing(shares []share, of property) results.Sharing {
	values := [parts]map[string]bool{{}, {}, {}}
	for _, s := range shares {
		for part, windows := range s.windows {
			if value := of(s.stretch); windows > 0 && value != "" {
				values[part][value] = true
			}
		}
	}
	shared := slices.DeleteFunc(slices.Collect(maps.Keys(values[Test])), func(value string) bool { return !values[Train][value] })
	slices.SortFunc(shared, compareValues)
	return results.Sharing{Train: len(values[Train]), Validation: len(values[Validation]), Test: len(values[Test]), Shared: len(shared), Which: words.Few(shared)}
}

// lookUp is the test accuracy of answering with the class that is commonest in training for each value.
func (d *Data) lookUp(shares []share, of property) float64 {
	trained := map[string]map[int32]int{}
	answers := map[string]int32{}
	for _, s := range shares {
		value := of(s.stretch)
		if s.windows[Train] == 0 {
			continue
		} else if trained[value] == nil {
			trained[value] = map[int32]int{}
		}
		if trained[value][s.class] += s.windows[Train]; trained[value][s.class] > trained[value][answers[value]] {
			answers[value] = s.class
		}
	}
	right := 0
	for _, s := range shares {
		if value := of(s.stretch); trained[value] != nil && answers[value] == s.class {
			right += s.windows[Test]
		}
	}
	return float64(right) / float64(d.Count(Test))
}

// askedFor lists the labels that the task is about: those that name its head or a view, or else those
// whose values its classes are named after.
func (d *Data) askedFor(labels []string, shares []share) []string {
	named := slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		return label != d.Head.Name && !slices.ContainsFunc(d.Views, func(v sdk.View) bool { return v.Name == label })
	})
	if len(named) > 0 {
		return named
	}
	return slices.DeleteFunc(slices.Clone(labels), func(label string) bool {
		return slices.ContainsFunc(shares, func(s share) bool {
			return int(s.class) < len(d.Head.Classes) && (s.labels[label] == "" || !strings.Contains(d.Head.Classes[s.class], s.labels[label]))
		})
	})
}
