package metrics

import "testing"

func TestAUROCCountsPairsAndHalvesTies(t *testing.T) {
	if got := AUROC([]float64{2, 5}, []float64{3, 1, 2, 0}); got != 6.5/8 {
		t.Errorf("got %g", got)
	}
}

func TestMiscalibration(t *testing.T) {
	var r Reliability
	for _, right := range []bool{true, true, true, false} {
		r.Add(0.75, right)
		r.Add(1, right)
	}
	if got := r.Miscalibration(); got != 0.125 {
		t.Errorf("half the answers are 0.25 too sure, and the error is %g", got)
	}
}
