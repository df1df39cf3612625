package dataset

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"
	"strconv"

	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/results"
)

const (
	// waveformLabel marks, by convention, recordings of one transmission.
	waveformLabel = "waveform"
	// mostValues is the most that a label may have and be scored by.
	mostValues = 40
)

// TestSet knows where each test window comes from, and which windows are independent of each other.
// Its methods take a truth for each of [Data.Windows] of [Test]: whether its answer was right.
type TestSet struct {
	results.TestSet
	data *Data
	unit string
	// stretches are those of all the recordings, and homes has an index into them for each window.
	stretches []stretch
	homes     []int
	// rows has, for each recording with test windows, its index in the TestSet's slices.
	rows map[int32]int
}

// TestSet describes the test windows.
func (d *Data) TestSet() *TestSet {
	t := &TestSet{data: d, stretches: stretches(d.Recordings), rows: map[int32]int{}}
	t.homes = homes(t.stretches, d.Windows(Test))
	var tested []stretch
	for i, windows := range t.perStretch(nil) {
		if windows == 0 {
			continue
		}
		s := t.stretches[i]
		if _, known := t.rows[s.recording]; !known {
			t.rows[s.recording] = len(t.Recordings)
			t.Recordings, t.Windows = append(t.Recordings, d.Recordings[s.recording].Name), append(t.Windows, 0)
		}
		t.Windows[t.rows[s.recording]] += windows
		tested = append(tested, s)
	}
	t.findUnits(tested)
	return t
}

// homes gives the index of the stretch in which each window starts. The stretches are in order.
func homes(all []stretch, windows []Window) []int {
	found := make([]int, len(windows))
	for i, w := range windows {
		found[i] = sort.Search(len(all), func(k int) bool {
			return all[k].recording > w.Recording || all[k].recording == w.Recording && all[k].start+all[k].samples > w.Offset
		})
	}
	return found
}

// perStretch counts each stretch's windows: all, or those that are right.
func (t *TestSet) perStretch(right []bool) []int {
	counts := make([]int, len(t.stretches))
	for i, home := range t.homes {
		if right == nil || right[i] {
			counts[home]++
		}
	}
	return counts
}

// findUnits joins recordings that share a waveform, or a value of the label that the split is by.
func (t *TestSet) findUnits(tested []stretch) {
	leaders := make([]int, len(t.Recordings))
	for row := range leaders {
		leaders[row] = row
	}
	leader := func(row int) int {
		for leaders[row] != row {
			leaders[row], row = leaders[leaders[row]], leaders[row]
		}
		return row
	}
	labels := []string{waveformLabel}
	if by := t.data.spec.Split.By; by != byRecording && by != byTime && by != byWindow {
		labels = append(labels, by)
	}
	t.unit = "recording"
	units := len(leaders)
	for _, label := range labels {
		first, before := map[string]int{}, units
		for _, s := range tested {
			row, value := t.rows[s.recording], s.labels[label]
			if other, seen := first[value]; seen && leader(row) != leader(other) {
				leaders[leader(row)] = leader(other)
				units--
			} else if value != "" {
				first[value] = row
			}
		}
		if units < before && units == len(first) {
			t.unit = fmt.Sprintf("%q value", label)
		} else if units < before {
			t.unit = "linked group"
		}
	}
	numbers := map[int]int{}
	for row := range leaders {
		if _, known := numbers[leader(row)]; !known {
			numbers[leader(row)] = len(numbers)
		}
		t.Units = append(t.Units, numbers[leader(row)])
	}
}

// Digest covers where the test windows lie, how they are read, and their classes, but not the samples.
func (t *TestSet) Digest() string {
	hash, d := sha256.New(), t.data
	fmt.Fprintf(hash, "%q %v %v", d.Head.Classes, d.Shape, d.spec.Windows.SampleRateHz)
	_ = binary.Write(hash, binary.LittleEndian, d.Windows(Test)) // A window has a fixed size, and a hash takes all.
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// Sequences lists the indices of the test windows of each recording and class, in order of time.
func (t *TestSet) Sequences() (sequences [][]int) {
	windows := t.data.Windows(Test)
	order := make([]int, len(windows))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, k int) int {
		a, b := windows[i], windows[k]
		return cmp.Or(cmp.Compare(a.Recording, b.Recording), cmp.Compare(a.Class, b.Class), cmp.Compare(a.Offset, b.Offset))
	})
	for n, i := range order {
		if n == 0 || windows[i].Recording != windows[order[n-1]].Recording || windows[i].Class != windows[order[n-1]].Class {
			sequences = append(sequences, nil)
		}
		sequences[len(sequences)-1] = append(sequences[len(sequences)-1], i)
	}
	return sequences
}

// ByRecording counts the right answers for each of the set's recordings.
func (t *TestSet) ByRecording(right []bool) []int {
	counts := make([]int, len(t.Recordings))
	for i, count := range t.perStretch(right) {
		counts[t.rows[t.stretches[i].recording]] += count
	}
	return counts
}

// Interval is that of the accuracy over all windows.
func (t *TestSet) Interval(right []bool) results.Interval {
	return t.subset(right, nil).Interval
}

// ByLabel scores each value of each label that has a few. Windows that lack the label have the value "".
func (t *TestSet) ByLabel(right []bool) []results.Subset {
	var tested []stretch
	for i, windows := range t.perStretch(nil) {
		if windows > 0 {
			tested = append(tested, t.stretches[i])
		}
	}
	var subsets []results.Subset
	for _, label := range labelNames(tested) {
		values := map[string]bool{}
		for _, s := range tested {
			values[s.labels[label]] = true
		}
		if len(values) < 2 || len(values) > mostValues || label == waveformLabel && len(values) == len(t.Recordings) {
			continue
		}
		for _, value := range slices.SortedFunc(maps.Keys(values), compareValues) {
			subset := t.subset(right, func(s stretch) bool { return s.labels[label] == value })
			subset.Label, subset.Value = label, value
			subsets = append(subsets, subset)
		}
	}
	return subsets
}

// subset scores the stretches that has picks, or all if it is nil. Only the whole has its classes' shares
// fixed; a part's are left to chance, so its interval must cover that too.
func (t *TestSet) subset(right []bool, has func(stretch) bool) (found results.Subset) {
	// The rows and has are looked up once for each stretch, not for each window.
	unitOf := make([]int, len(t.stretches))
	for i, s := range t.stretches {
		if unitOf[i] = -1; has == nil || has(s) {
			unitOf[i] = t.Units[t.rows[s.recording]]
		}
	}
	units, allRight := make([]metrics.Unit, len(t.Recordings)), 0
	for i, w := range t.data.Windows(Test) {
		if unitOf[t.homes[i]] < 0 {
			continue
		}
		unit := &units[unitOf[t.homes[i]]]
		if unit.Windows == 0 {
			unit.Class = w.Class
		}
		if has != nil || unit.Class != w.Class {
			unit.Class = metrics.MixedClasses
		}
		if unit.Windows, found.Windows = unit.Windows+1, found.Windows+1; right[i] {
			unit.Right, allRight = unit.Right+1, allRight+1
		}
	}
	units = slices.DeleteFunc(units, func(u metrics.Unit) bool { return u.Windows == 0 })
	found.Accuracy = float64(allRight) / float64(found.Windows)
	found.Interval = results.Interval{Unit: t.unit, Units: len(units), Bounds: metrics.Resample(units)}
	return found
}

func labelNames(all []stretch) []string {
	names := map[string]string{}
	for _, s := range all {
		maps.Copy(names, s.labels)
	}
	return slices.Sorted(maps.Keys(names))
}

// compareValues puts numbers in their order, before all other text.
func compareValues(a, b string) int {
	number := func(text string) float64 {
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			return value
		}
		return math.Inf(1)
	}
	return cmp.Or(cmp.Compare(number(a), number(b)), cmp.Compare(a, b))
}
