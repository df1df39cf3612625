package report

import (
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
)

func at(snrDB int64) spec.Tree { return spec.Tree{"source.snrDB": snrDB} }

func scoring(accuracy float64) results.Test {
	return results.Test{Accuracy: accuracy}
}

func mustShow(t *testing.T, r *results.Results, rows ...string) {
	t.Helper()
	text := Join(Results(r))
	squeezed := strings.Join(strings.Fields(strings.ReplaceAll(text, "│", " ")), " ")
	for _, row := range rows {
		if !strings.Contains(squeezed, row) {
			t.Errorf("no %q in:\n%s", row, text)
		}
	}
	for _, table := range Results(r) {
		if !strings.HasSuffix(table.Caption, "(split by waveform; SIMULATED data)") {
			t.Errorf("the caption %q lacks the split or the mark", table.Caption)
		}
	}
}

func run(snrDB int64, control string, accuracy float64) results.Run {
	return results.Run{Point: at(snrDB), Control: control, Split: "split by waveform", Simulated: true, Test: scoring(accuracy)}
}

func TestGainOverTheBestControl(t *testing.T) {
	mustShow(t, &results.Results{
		Points: []spec.Tree{at(0), at(10), at(20)},
		Runs: []results.Run{
			run(0, "", 0.5), run(0, "", 0.7), run(0, "a", 0.3), run(0, "b", 0.4),
			run(10, "", 0.9), run(10, "a", 0.75), run(10, "b", 0.5),
			run(20, "a", 0.8),
		},
		Failures: []results.Failure{{Point: at(20), Cause: "diverged"}},
	},
		"0 main 2 0.600 0.141", "20 main 0 - - diverged",
		"0 b 0.400 0.600 +50.0% +20.0", "10 a 0.750 0.900 +20.0% +15.0", "20 a 0.800 - - -", "Mean 0.575 0.750 +35.0% +17.5")
}

func TestMeansOverOtherAndNeighbouringValues(t *testing.T) {
	r := &results.Results{Points: []spec.Tree{at(0), at(5), at(10)}}
	for i, row := range [][]float64{{0.9, 0.8, 0.4}, {0.5, 0.9, 0.7}, {0.3, 0.9, 0.9}} {
		main, raw := run(int64(5*i), "", 0.9), run(int64(5*i), "raw", 0.9)
		for k, accuracy := range row {
			main.Tests = append(main.Tests, results.FurtherTest{Settings: at(int64(5 * k)), Test: scoring(accuracy)})
			raw.Tests = append(raw.Tests, results.FurtherTest{Settings: at(int64(5 * k)), Test: scoring(0.4)})
		}
		r.Runs = append(r.Runs, main, raw)
	}
	mustShow(t, r,
		"0 0.900 0.800 0.400 0.600 0.800", "5 0.500 0.900 0.700 0.600 0.600", "10 0.300 0.900 0.900 0.600 0.900", "Mean 0.600 0.767",
		"main on the others raw on the others 0.600 0.400 +50.0% +20.0", "main on its neighbours main on the others 0.767 0.600 +27.8% +16.7")
}
