// Package search draws configurations from a space, and spends a budget of epochs on them by Hyperband
// (Li et al., JMLR 18, 2018) or at random. It sees validation losses and nothing else.
package search

import (
	"cmp"
	"slices"

	"rf-exp.example/rf-exp.git/core/spec"
)

// Rung is one round of a bracket: its best trials so far are trained up to a total of epochs.
type Rung struct{ Trials, Epochs int }

// Bracket is one run of successive halving.
type Bracket []Rung

// Schedule is a search's whole plan.
type Schedule []Bracket

// NewSchedule plans a search whose trials get up to maxEpochs each.
func NewSchedule(settings spec.Search, maxEpochs int) Schedule {
	schedule := hyperband(maxEpochs, settings.Eta)
	if settings.Method == "random" {
		return Schedule{{{Trials: cmp.Or(settings.Trials, ceilDiv(schedule.Epochs(), maxEpochs)), Epochs: maxEpochs}}}
	}
	return schedule
}

// hyperband is Li et al.'s Algorithm 1 in integers, since a floating log loses a bracket at 243 epochs.
func hyperband(maxEpochs, eta int) Schedule {
	powers := []int{1}
	for powers[len(powers)-1] <= maxEpochs/eta {
		powers = append(powers, powers[len(powers)-1]*eta)
	}
	var schedule Schedule
	for s, power := range slices.Backward(powers) {
		trials := ceilDiv(len(powers)*power, s+1)
		var bracket Bracket
		for i := range s + 1 {
			bracket = append(bracket, Rung{Trials: trials / powers[i], Epochs: (maxEpochs + powers[s-i]/2) / powers[s-i]})
		}
		schedule = append(schedule, bracket)
	}
	return schedule
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// Trials counts the configurations that are drawn.
func (s Schedule) Trials() int {
	count := 0
	for _, bracket := range s {
		count += bracket[0].Trials
	}
	return count
}

// Evaluations counts the times that a trial is trained and judged.
func (s Schedule) Evaluations() int {
	count := 0
	for _, bracket := range s {
		for _, rung := range bracket {
			count += rung.Trials
		}
	}
	return count
}

// Epochs counts the epochs that are trained, given that promoted trials go on from their checkpoints.
func (s Schedule) Epochs() int {
	count := 0
	for _, bracket := range s {
		done := 0
		for _, rung := range bracket {
			count += rung.Trials * (rung.Epochs - done)
			done = rung.Epochs
		}
	}
	return count
}
