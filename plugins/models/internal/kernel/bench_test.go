package kernel

import "testing"

// BenchmarkPeak runs a matrix product that stays in the first-level cache, which is as near to one
// core's peak as any kernel comes.
func BenchmarkPeak(b *testing.B) {
	s, err := Select()
	if err != nil {
		b.Fatal(err)
	}
	const count = 100
	p := Product{Rows: 12, Depth: 128, Columns: 64}
	matrix := func() Stack { return Stack{Matrix: RowMajor(make([]float32, p.Depth*p.Columns), p.Columns)} }
	c, left, right := matrix(), matrix(), matrix()
	for b.Loop() {
		s.Gemms(count, c, left, right, p)
	}
	b.ReportMetric(2e-9*float64(b.N*count*p.Rows*p.Depth*p.Columns)/b.Elapsed().Seconds(), "GFLOP/s")
}
