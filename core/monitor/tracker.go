package monitor

import "rf-exp.example/rf-exp.git/core/train"

const (
	// changeLead is the lead in summed probability that each side of a change of class must have.
	changeLead = 12
	// changeToll is taken from the lead for each window, so that a model that wavers parts nothing.
	changeToll = 0.3
)

// verdict is what the windows of a stretch of samples add up to.
type verdict struct {
	start, end int64
	vote       train.Vote
	// powers is the sum of the windows' powers.
	powers float64
}

func (v *verdict) add(window verdict) {
	if v.vote.Windows == 0 {
		v.start = window.start
	}
	v.vote.Add(window.vote)
	v.end, v.powers = window.end, v.powers+window.powers
}

func (v *verdict) clear() {
	v.vote.Clear()
	v.powers = 0
}

// lead is how far one class is ahead of another, after the toll.
func (v *verdict) lead(class, over int) float64 {
	return v.vote.Sums[class] - v.vote.Sums[over] - changeToll*float64(v.vote.Windows)
}

// tracker joins the votes of a transmission's windows, and parts it where their class changes for good.
type tracker struct {
	// report is told of a transmission at each interval of samples while it goes on, and at its end.
	report   func(v verdict, ongoing bool)
	interval int64

	whole verdict
	// rivals holds, for each class, the latest windows over which it has led the whole's class.
	rivals []verdict
	// reports counts those that the transmission has had.
	reports int64
}

func newTracker(classes int, interval int64, report func(verdict, bool)) *tracker {
	t := &tracker{report: report, interval: interval, whole: verdict{vote: train.NewVote(classes)}, rivals: make([]verdict, classes)}
	for class := range t.rivals {
		t.rivals[class].vote = train.NewVote(classes)
	}
	return t
}

// add takes the transmission's next window.
func (t *tracker) add(window verdict) {
	holder := -1
	if t.whole.vote.Windows > 0 {
		holder, _ = t.whole.vote.Winner()
	}
	t.whole.add(window)
	for class := 0; holder >= 0 && class < len(t.rivals); class++ {
		rival := &t.rivals[class]
		rival.add(window)
		if lead := rival.lead(class, holder); lead <= 0 {
			rival.clear()
		} else if lead >= changeLead && t.whole.lead(holder, class)-rival.lead(holder, class) >= changeLead {
			t.part(rival)
			break
		}
	}
	if t.whole.end-t.whole.start > (t.reports+1)*t.interval {
		t.reports++
		t.report(t.whole, true)
	}
}

// part ends the transmission where a rival began, and goes on with the rival's windows.
func (t *tracker) part(rival *verdict) {
	t.whole.vote.Remove(rival.vote)
	t.whole.powers -= rival.powers
	t.whole.end = rival.start
	t.report(t.whole, false)
	t.whole, *rival = *rival, t.whole
	t.restart()
}

// end ends the transmission at a sample.
func (t *tracker) end(at int64) {
	if t.whole.end = at; t.whole.vote.Windows > 0 {
		t.report(t.whole, false)
	}
	t.whole.clear()
	t.restart()
}

func (t *tracker) restart() {
	t.reports = 0
	for class := range t.rivals {
		t.rivals[class].clear()
	}
}
