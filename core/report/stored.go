package report

import (
	"slices"

	"rf-exp.example/rf-exp.git/core/results"
)

// Stored is what the JSON files of an output folder hold. The provenance may lack its times and paths.
type Stored struct {
	Results    results.Results
	Details    results.Details
	Provenance results.Provenance
}

// Consistent reports whether the three parts tell of the same runs.
func (s *Stored) Consistent() bool {
	runs := len(s.Results.Runs)
	if runs == 0 || len(s.Results.Points) == 0 || len(s.Details.Runs) != runs || len(s.Provenance.Runs) != runs {
		return false
	}
	for i, run := range s.Details.Runs {
		set, test := s.Details.TestSets[run.TestSet], s.Results.Runs[i].Test
		n, right := len(set.Recordings), 0
		for class, row := range test.Confusion {
			if len(row) != len(test.Classes) || len(row) != len(test.Confusion) {
				return false
			}
			right += row[class]
		}
		if len(run.Right) != n || len(set.Windows) != n || len(set.Units) != n || sum(run.Right) != right ||
			slices.ContainsFunc(set.Units, func(unit int) bool { return unit < 0 || unit >= n }) {
			return false
		}
	}
	return true
}

// Spread picks at most so many items, evenly, from the first to the last.
func Spread[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	picked := make([]T, most)
	for i := range picked {
		picked[i] = items[i*(len(items)-1)/(most-1)]
	}
	return picked
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}
