package dataset

import (
	"fmt"
	"maps"
	"slices"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// The values of split.by that are not a label's name.
const (
	byRecording = "recording"
	byTime      = "time"
	byWindow    = "window"
)

// pool is a set of stretches from which the windows of some parts are cut. Pools share no sample.
type pool struct {
	stretches []stretch
	parts     []Part
}

func splitName(split spec.Split) string {
	name := "split by " + split.By
	if len(split.HoldOut) > 0 {
		name = fmt.Sprintf("tested on held-out %s; the rest %s", split.HoldOut, name)
	}
	if len(split.Unknown) > 0 {
		name += fmt.Sprintf("; %s unknown", split.Unknown)
	}
	return name
}

// shares gives each part's share of all windows.
func shares(split spec.Split) [parts]float64 {
	validation := split.Validation
	if len(split.HoldOut) > 0 {
		validation *= 1 - split.Test
	}
	return [parts]float64{1 - validation - split.Test, validation, split.Test}
}

type splitter struct {
	*Data
	spec.Split
	seed uint64
}

// divide puts stretches into pools, each of which has every class.
func (s splitter) divide(all []stretch) ([]pool, error) {
	share := shares(s.Split)
	if share[Train] < 1e-9 {
		return nil, sdk.ConfigErrorf("split", "validation (%g) and test (%g) leave nothing to train on; lower them", s.Validation, s.Test)
	}
	var pools []pool
	if len(s.HoldOut) > 0 {
		held, rest, err := s.holdOut(all)
		if err != nil {
			return nil, err
		}
		pools, all = []pool{{held, []Part{Test}}}, rest
		share = [parts]float64{1 - s.Validation, s.Validation, 0}
	}
	var wanted []Part
	for part := range parts {
		if share[part] > 0 {
			wanted = append(wanted, part)
		}
	}
	if s.By == byWindow {
		return append(pools, pool{all, wanted}), nil
	}
	divide := s.byGroup
	if s.By == byTime {
		divide = s.byTime
	}
	divided, err := divide(all, share, wanted)
	for _, part := range wanted {
		pools = append(pools, pool{divided[part], []Part{part}})
	}
	return pools, err
}

func (s stretch) has(labels sdk.Labels) bool { return maps.Equal(s.labels, s.labels.With(labels)) }

// requireValues refuses labels, given in a field, that no stretch has.
func (s splitter) requireValues(all []stretch, labels sdk.Labels, field string) error {
	for _, name := range labels.Names() {
		if err := s.requireLabel(all, name, field+"."+name, nil); err != nil {
			return err
		}
		values := map[string]bool{}
		for _, one := range all {
			values[one.labels[name]] = true
		}
		if value := labels[name]; !values[value] {
			return sdk.ConfigErrorf(field+"."+name, "no recording has %s=%s; %s", name, value, words.Suggest(value, slices.Sorted(maps.Keys(values))))
		}
	}
	return nil
}

func (s splitter) holdOut(all []stretch) (held, rest []stretch, err error) {
	if err := s.requireValues(all, s.HoldOut, "split.holdOut"); err != nil {
		return nil, nil, err
	}
	for _, one := range all {
		if one.has(s.HoldOut) {
			held = append(held, one)
		} else {
			rest = append(rest, one)
		}
	}
	if class, ok := s.absentClass(held); ok {
		return nil, nil, sdk.ConfigErrorf("split.holdOut", "class %q would be absent from the test set, as none of its recordings has %s; hold out labels that every class has", class, s.HoldOut)
	}
	if class, ok := s.absentClass(rest); ok {
		return nil, nil, sdk.ConfigErrorf("split.holdOut", "class %q would be absent from training, as all its recordings have %s; hold out less", class, s.HoldOut)
	}
	return held, rest, nil
}

// requireLabel refuses a label that some stretch lacks. The field may also hold one of others.
func (s splitter) requireLabel(all []stretch, name, field string, others []string) error {
	lacks := func(one stretch) bool { return one.labels[name] == "" }
	first := slices.IndexFunc(all, lacks)
	switch {
	case first < 0:
		return nil
	case slices.ContainsFunc(all, func(one stretch) bool { return !lacks(one) }):
		return sdk.ConfigErrorf(field, "recording %s has no label %q; give it one in the source", s.Recordings[all[first].recording].Name, name)
	}
	return sdk.ConfigErrorf(field, "no recording has the label %q; %s", name, words.Suggest(name, append(others, all[0].labels.Names()...)))
}

// byTime cuts every stretch in order: training first, then validation, then test.
func (s splitter) byTime(all []stretch, share [parts]float64, wanted []Part) (divided [parts][]stretch, err error) {
	for _, whole := range all {
		piece, upTo := whole, 0.0
		for _, part := range wanted {
			upTo += share[part]
			end := whole.start + min(whole.samples, int64(upTo*float64(whole.samples)+0.5))
			if piece.samples = end - piece.start; piece.samples >= piece.span {
				divided[part] = append(divided[part], piece)
			}
			piece.start = end
		}
	}
	for _, part := range wanted {
		if class, ok := s.absentClass(divided[part]); ok {
			return divided, sdk.ConfigErrorf("split", "class %q would be absent from the %s set: that share of each of its recordings is shorter than a window; shorten the window, or raise the share (split ready-cut windows by \"window\")", class, part.Phase())
		}
	}
	return divided, nil
}
