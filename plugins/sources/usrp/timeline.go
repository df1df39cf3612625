package usrp

import (
	"fmt"
	"math"

	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/uhd"
)

// mostMisfits is how many reads in a row may disagree with the sample rate at the start.
const mostMisfits = 4

// timeline places samples by their timestamps. It trusts no error code to tell of a loss.
type timeline struct {
	rateHz float64
	// proven is set once two reads in a row have borne the rate out. Until then origin moves on.
	proven  bool
	misfits int
	origin  uhd.Time
	last    uhd.Reading
	next    int64
}

// place gives the index of a read's first sample. excused says that a known fault came before it.
func (t *timeline) place(got uhd.Reading, excused bool) (int64, error) {
	last, elapsed := t.last, got.At.Sub(t.last.At)
	missing := elapsed*t.rateHz - float64(last.Samples)
	switch t.last = got; {
	case last.Samples > 0 && math.Abs(missing) < 0.5:
		t.proven = true
	case !t.proven:
		if last.Samples > 0 && !excused {
			t.misfits++
		}
		if t.misfits >= mostMisfits {
			return 0, fmt.Errorf("the timestamps show %s, not the %s that the device states; choose a rate that divides its master clock",
				words.Rate(math.Round(float64(last.Samples)/elapsed)), words.Rate(t.rateHz))
		}
		t.origin, t.next = got.At, 0
	case missing < 0:
		return 0, fmt.Errorf("the timestamps went back by %.3g s; see that nothing else sets the device's time", -missing/t.rateHz)
	default:
		t.next = max(t.next+1, int64(math.Round(got.At.Sub(t.origin)*t.rateHz)))
	}
	t.next += int64(got.Samples)
	return t.next - int64(got.Samples), nil
}
