package sdk

import (
	"runtime"
	"slices"
	"testing"
)

func TestASpreadStepGivesTheSameValues(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	step := EachWindow(Shape{2}, func(row Row, in, out []float32) { out[0], out[1] = float32(row.Offset), in[len(in)-1] })
	for _, windows := range []int{1, 2, 3, 7, 23} {
		in := Batch{Shape: Shape{leastShare}, Data: make([]float32, windows*leastShare), Rows: make([]Row, windows)}
		var want []float32
		for i := range windows {
			in.Rows[i].Offset, in.Window(i)[leastShare-1] = int64(i+1), float32(-i-1)
			want = append(want, float32(i+1), float32(-i-1))
		}
		got := make([]float32, len(want))
		if err := step.Spread().Apply(t.Context(), in, got); err != nil || !slices.Equal(got, want) {
			t.Errorf("%d windows gave %v and the error %v, want %v", windows, got, err, want)
		}
	}
}
