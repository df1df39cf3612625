package dataset

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// group is what stays on one side of a split: a recording, or all that shares a label's value.
type group struct {
	classes []int32
	part    Part
}

// groupName names the group that a stretch belongs to.
func (s splitter) groupName(one stretch) string {
	if s.By == byRecording {
		return s.Recordings[one.recording].Name
	}
	return one.labels[s.By]
}

// byGroup deals whole groups to the parts, stratified by class.
func (s splitter) byGroup(all []stretch, share [parts]float64, wanted []Part) (divided [parts][]stretch, err error) {
	if s.By != byRecording {
		if err := s.requireLabel(all, s.By, "split.by", []string{byRecording, byTime, byWindow}); err != nil {
			return divided, err
		}
	}
	groups := map[string]*group{}
	ofClass := make([][]*group, len(s.Head.Classes))
	for _, one := range all {
		g := groups[s.groupName(one)]
		if g == nil {
			g = &group{}
			groups[s.groupName(one)] = g
		}
		if !slices.Contains(g.classes, one.class) {
			g.classes = append(g.classes, one.class)
			ofClass[one.class] = append(ofClass[one.class], g)
		}
	}
	for class, its := range ofClass {
		if len(its) < len(wanted) {
			return divided, s.tooFewGroups(s.Head.Classes[class], len(its), len(wanted))
		}
		shuffle(its, random.New(s.seed, "split", class))
	}
	// Test draws first, and leaves each class a group for every part that has yet to draw.
	for reserve := len(wanted) - 1; reserve > 0; reserve-- {
		deal(ofClass, wanted[reserve], share[wanted[reserve]], reserve)
	}

	for _, one := range all {
		part := groups[s.groupName(one)].part
		divided[part] = append(divided[part], one)
	}
	for _, part := range wanted {
		if class, ok := s.absentClass(divided[part]); ok {
			return divided, sdk.ConfigErrorf("split.by", "class %q would be absent from the %s set, as each %s that has it is needed for another class; add recordings, or choose the test set with `holdOut`",
				class, part.Phase(), s.By)
		}
	}
	return divided, nil
}

// deal moves groups from training to part, until each class has its share of its groups there.
func deal(ofClass [][]*group, part Part, share float64, reserve int) {
	dealt, left, rarestFirst := make([]int, len(ofClass)), make([]int, len(ofClass)), make([]int, len(ofClass))
	for class, its := range ofClass {
		rarestFirst[class] = class
		for _, g := range its {
			if g.part == Train {
				left[class]++
			}
		}
	}
	slices.SortStableFunc(rarestFirst, func(a, b int) int { return cmp.Compare(len(ofClass[a]), len(ofClass[b])) })
	for _, class := range rarestFirst {
		target := max(1, int(math.Round(share*float64(len(ofClass[class])))))
		for _, g := range ofClass[class] {
			needed := slices.ContainsFunc(g.classes, func(c int32) bool { return left[c] <= reserve })
			if dealt[class] >= target || g.part != Train || needed {
				continue
			}
			g.part = part
			for _, c := range g.classes {
				dealt[c]++
				left[c]--
			}
		}
	}
}

func (s splitter) tooFewGroups(class string, has, needs int) error {
	unit, wayOut := "recording", `add recordings, or split by "time"`
	if s.By != byRecording {
		unit, wayOut = fmt.Sprintf("%q value", s.By), "split by something that varies within each class"
	}
	if s.Validation > 0 && has == needs-1 {
		wayOut += ", or set split.validation to 0"
	}
	count := words.Count(has, unit)
	if len(s.HoldOut) > 0 {
		count += " besides the held-out ones"
	}
	return sdk.ConfigErrorf("split.by", "class %q has %s, and a split by %s needs %d, one for each set; %s", class, count, s.By, needs, wayOut)
}
