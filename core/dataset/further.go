package dataset

import (
	"fmt"
	"maps"
	"slices"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// Further returns a test set of other recordings for a model that was trained on d. Its classes are
// d's, matched by name. It leaves out whatever d trained or validated on, as told by the label that d is
// split by, or else by the recording's name; so one split holds for a waveform at every SNR.
// The spec s differs from d's only in its source. Rates are matched to d's as in prediction.
func (d *Data) Further(s *spec.Spec, recordings []sdk.Recording, classes sdk.Classification) (*Data, error) {
	further := &Data{Recordings: recordings, Head: d.Head, Views: d.Views, Split: d.Split, spec: s, trained: d}
	trainedHz := d.TrainingRates()
	rates := map[float64]float64{}
	err := further.readAs(d.Shape[0], func(r sdk.Recording) (rateHz float64, err error) {
		if _, known := rates[r.SampleRateHz]; !known {
			if rates[r.SampleRateHz], err = rateFor(r.SampleRateHz, trainedHz); err != nil {
				err = fmt.Errorf("%s: %w", r.Name, err)
			}
		}
		return rates[r.SampleRateHz], err
	})
	if err != nil {
		return nil, sdk.ConfigErrorf("", "%v", err)
	}
	if !slices.Equal(further.Shape, d.Shape) {
		return nil, sdk.ConfigErrorf("", "%s has %s, and the recordings trained on have %d; test on recordings with as many", recordings[0].Name, words.Count(further.Shape[2], "stream"), d.Shape[2])
	}
	seen, unknown := d.seen(), map[string]bool{}
	var unseen []stretch
	var namesakes []string
	for _, one := range further.usableStretches(classes.Targets) {
		name := classes.Head.Classes[one.class]
		if one.class = int32(slices.Index(d.Head.Classes, name)); one.class < 0 {
			unknown[name] = true
		} else if identity := further.identity(one); !seen[identity] {
			unseen = append(unseen, one)
		} else if identity[0] == byRecording {
			namesakes = append(namesakes, identity[1])
		}
	}
	if len(unseen) == 0 {
		return nil, sdk.ConfigErrorf("", "a test set has nothing to test on: each recording has a class that the model lacks, or the name or label of one that it trained or validated on; "+
			"split by recording or by a label such as \"waveform\", and give other recordings other names")
	}
	if len(unknown) > 0 {
		further.Notes = append(further.Notes, fmt.Sprintf("Left out, as the model has no such class: %s.", words.Few(slices.Sorted(maps.Keys(unknown)))))
	}
	if namesakes = slices.Compact(namesakes); len(namesakes) > 0 {
		further.Notes = append(further.Notes, fmt.Sprintf("Left out, as the model trained or validated on recordings with these names: %s.", words.Few(namesakes)))
	}
	further.pools = []pool{{unseen, []Part{Test}}}
	further.matchQuotas()
	return further, nil
}

// identity is what a stretch shares with the same signal in another data set.
func (d *Data) identity(one stretch) [2]string {
	by, holdOut := d.spec.Split.By, d.spec.Split.HoldOut
	// A label divides only what is not held out.
	if by != byRecording && by != byTime && by != byWindow && one.labels[by] != "" && (len(holdOut) == 0 || !one.has(holdOut)) {
		return [2]string{by, one.labels[by]}
	}
	return [2]string{byRecording, d.Recordings[one.recording].Name}
}

// seen holds the identities of all that is trained or validated on.
func (d *Data) seen() map[[2]string]bool {
	seen := make(map[[2]string]bool, 2*len(d.Recordings))
	for _, p := range d.pools {
		for _, one := range p.stretches {
			if p.parts[0] != Test {
				seen[d.identity(one)] = true
				seen[[2]string{byRecording, d.Recordings[one.recording].Name}] = true
			}
		}
	}
	return seen
}

// matchQuotas gives each class that is there as many test windows as the trained data has, or as many as the
// shortest holds without overlap.
func (d *Data) matchQuotas() {
	wanted := d.trained.quotas[Test]
	byClass, most := d.byClass(d.pools[0].stretches), slices.Max(wanted)
	for class, its := range byClass {
		if len(its) > 0 {
			most = min(most, room(its, 0))
		} else if note := fmt.Sprintf("Class %q is absent from this test set.", d.Head.Classes[class]); !slices.Contains(d.Notes, note) {
			d.Notes = append(d.Notes, note)
		}
	}
	d.quotas[Test] = make([]int, len(byClass))
	for class, its := range byClass {
		d.quotas[Test][class] = min(wanted[class], most, room(its, 0))
	}
}

// CheckFurtherCopies refuses a further test set that has a copy of a file that d trained or validated
// on. The hashes are those of d's recordings and of further's.
func (d *Data) CheckFurtherCopies(hashes []string, further *Data, furtherHashes []string) error {
	seen := map[string]string{}
	for i, s := range d.sides() {
		if hashes[i] != "" && (s.has(Train) || s.has(Validation)) {
			seen[hashes[i]] = d.Recordings[i].Name
		}
	}
	for i, s := range further.sides() {
		if original, ok := seen[furtherHashes[i]]; ok && s.has(Test) {
			return sdk.ConfigErrorf("source", "%s holds the same samples as %s, which is trained or validated on; leave it out", further.Recordings[i].Name, original)
		}
	}
	return nil
}
