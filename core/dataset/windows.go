package dataset

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

const overlapNote = "Windows overlap within a set, though never across sets: the recordings are too short for so many."

// quotas holds the number of windows for each part and class.
type quotas [parts][]int

// newQuotas shares count out. Classes differ by one window at most, in each part and in all.
func newQuotas(count, classes int, share [parts]float64) quotas {
	validation, test := int(math.Round(share[Validation]*float64(count))), int(math.Round(share[Test]*float64(count)))
	var q quotas
	next := 0 // the class that gets the next odd window
	for part, total := range [parts]int{max(0, count-validation-test), validation, test} {
		q[part] = slices.Repeat([]int{total / classes}, classes)
		for range total % classes {
			q[part][next%classes]++
			next++
		}
	}
	return q
}

// from is the number of a class's windows that come from a pool.
func (q quotas) from(p pool, class int) int {
	sum := 0
	for _, part := range p.parts {
		sum += q[part][class]
	}
	return sum
}

// countWindows decides how many windows each part has of each class, and checks that they fit.
func (d *Data) countWindows() error {
	s, pools := d.spec, d.pools
	share, classes := shares(s.Split), len(d.Head.Classes)
	most := d.mostWindows(pools, share)
	count := cmp.Or(s.Windows.Count, most)
	q := newQuotas(count, classes, share)
	for part := range parts {
		if class := slices.Index(q[part], 0); class >= 0 && share[part] > 0 {
			return sdk.ConfigErrorf("windows.count", "with %s, class %q would be absent from the %s set; use %d or more, shortening the window if they do not fit",
				words.Count(count, "window"), d.Head.Classes[class], part.Phase(), int(math.Ceil(float64(classes)/leastShare(share))))
		}
	}
	for _, p := range pools {
		for class, its := range d.byClass(p.stretches) {
			squeeze := squeezeFor(its, q.from(p, class))
			// Windows that go to different parts must not overlap.
			if squeeze < 0 || squeeze > 0 && len(p.parts) > 1 {
				return sdk.ConfigErrorf("windows.count", "class %q is too short for %s; use %d or fewer, or shorten the window",
					d.Head.Classes[class], words.Count(count, "window"), most)
			}
			if squeeze > 0 && !slices.Contains(d.Notes, overlapNote) {
				d.Notes = append(d.Notes, overlapNote)
			}
		}
	}
	d.quotas = q
	return d.checkUnknownCanBeTold()
}

// Count is the number of a part's windows.
func (d *Data) Count(part Part) int {
	sum := 0
	if part == Test {
		sum = d.strangerCount()
	}
	for _, n := range d.quotas[part] {
		sum += n
	}
	return sum
}

// Windows returns a part's windows, in one random order. The caller must not change them.
func (d *Data) Windows(part Part) []Window {
	d.placing.Do(d.placeWindows)
	return d.windows[part]
}

func (d *Data) placeWindows() {
	for _, p := range d.pools {
		for class, its := range d.byClass(p.stretches) {
			n := d.quotas.from(p, class)
			windows := place(its, n, squeezeFor(its, n), random.New(d.spec.Seed, "windows", int(p.parts[0]), class))
			for _, part := range p.parts {
				d.windows[part] = append(d.windows[part], windows[:d.quotas[part][class]]...)
				windows = windows[d.quotas[part][class]:]
			}
		}
	}
	d.windows[Test] = append(d.windows[Test], place(d.strangers, d.strangerCount(), 0, random.New(d.spec.Seed, "unknown"))...)
	for part, windows := range d.windows {
		shuffle(windows, random.New(d.spec.Seed, "order", part))
	}
}

func leastShare(share [parts]float64) float64 {
	return slices.Min(slices.DeleteFunc(share[:], func(s float64) bool { return s == 0 }))
}

// mostWindows is the greatest count that keeps the classes balanced with no two windows overlapping.
func (d *Data) mostWindows(pools []pool, share [parts]float64) int {
	rooms := make([][]int, len(pools))
	bound := math.MaxInt
	for i, p := range pools {
		poolShare := 0.0
		for _, part := range p.parts {
			poolShare += share[part]
		}
		for _, its := range d.byClass(p.stretches) {
			rooms[i] = append(rooms[i], room(its, 0))
		}
		bound = min(bound, int(float64(slices.Min(rooms[i])*len(rooms[i]))/poolShare+1e-6))
	}
	fits := func(count int) bool {
		q := newQuotas(count, len(d.Head.Classes), share)
		for i, p := range pools {
			for class, has := range rooms[i] {
				if q.from(p, class) > has {
					return false
				}
			}
		}
		return true
	}
	for !fits(bound) { // Rounding may ask for a window too many.
		bound--
	}
	return bound
}

// pitch is the least distance between the starts of two windows. Each step of squeeze halves it.
func (s stretch) pitch(squeeze int) int64 { return max(1, s.span>>squeeze) }

// room is the number of windows that the stretches can hold.
func room(all []stretch, squeeze int) int {
	sum := 0
	for _, s := range all {
		sum += int((s.samples-s.span)/s.pitch(squeeze)) + 1
	}
	return sum
}

// squeezeFor returns the least squeeze at which n windows fit, or -1 if some would be the same window.
func squeezeFor(all []stretch, n int) int {
	for squeeze := range 40 {
		if room(all, squeeze) >= n {
			return squeeze
		}
	}
	return -1
}

// place returns n windows at random offsets, in random order. Each stretch gets an equal number, as
// far as it has room.
func place(all []stretch, n, squeeze int, draw *rand.Rand) []Window {
	roomOf := func(s stretch) int { return room([]stretch{s}, squeeze) }
	all = slices.Clone(all)
	shuffle(all, draw)
	// The smallest go first, so that what they cannot take is shared among the rest.
	slices.SortStableFunc(all, func(a, b stretch) int { return cmp.Compare(roomOf(a), roomOf(b)) })
	windows := make([]Window, 0, n)
	for i, s := range all {
		left, takers := n-len(windows), len(all)-i
		count := left / takers
		if draw.IntN(takers) < left%takers {
			count++
		}
		count = min(count, roomOf(s))
		// Sorted draws from the slack, spread by the pitch, give every arrangement that keeps the distance.
		slack := s.samples - s.span - int64(count-1)*s.pitch(squeeze)
		starts := make([]int64, count)
		for k := range starts {
			starts[k] = draw.Int64N(slack + 1)
		}
		slices.Sort(starts)
		for k, start := range starts {
			windows = append(windows, Window{Offset: s.start + start + int64(k)*s.pitch(squeeze), Recording: s.recording, Class: s.class})
		}
	}
	shuffle(windows, draw)
	return windows
}

func shuffle[T any](items []T, draw *rand.Rand) {
	draw.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

// Shuffled returns the training windows in the order that a seed gives for an epoch.
func (d *Data) Shuffled(seed uint64, epoch int) []Window {
	windows := slices.Clone(d.Windows(Train))
	shuffle(windows, random.New(seed, "shuffle", epoch))
	return windows
}
