package train

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/sdk"
)

// answer is what a calibrated network made of one test window.
type answer struct {
	// known is its vote among the model's classes. If it is strange, `predict` counts it for "unknown".
	known   Vote
	strange bool
	novelty float64
}

func newAnswer(logits []float32, novelty float64) answer {
	classes := len(logits) - 1
	a := answer{known: NewVote(classes), strange: logits[classes] > 0, novelty: novelty}
	a.known.Cast(logits[:classes])
	return a
}

// overTime scores votes of 1, 2, 4 and more windows that follow each other in a sequence, and then of whole sequences.
func overTime(data *dataset.Data, sequences [][]int, answers []answer) (all []results.Decisions) {
	shortest := len(slices.MinFunc(sequences, func(a, b []int) int { return cmp.Compare(len(a), len(b)) }))
	for size := 1; size == 1 || size < shortest; size *= 2 {
		var groups [][]int
		for _, sequence := range sequences {
			groups = slices.AppendSeq(groups, slices.Chunk(sequence[:len(sequence)/size*size], size))
		}
		all = append(all, decide(data, groups, answers))
	}
	whole := decide(data, sequences, answers)
	whole.Whole = true
	return append(all, whole)
}

// decide takes one decision for each group of test windows.
func decide(data *dataset.Data, groups [][]int, answers []answer) results.Decisions {
	windows, unknown := data.Windows(dataset.Test), len(data.Head.Classes)
	tested, _ := data.TestClasses()
	closed, open := NewVote(unknown), NewVote(unknown+1)
	var d results.Decisions
	var strangers, known []float64
	for _, group := range groups {
		closed.Clear()
		open.Clear()
		first, novelty := windows[group[0]], 0.0
		for _, i := range group {
			a := answers[i]
			closed.Add(a.known)
			if novelty += a.novelty / float64(len(group)); a.strange {
				open.Sums[unknown]++
			} else {
				floats.Add(open.Sums[:unknown], a.known.Sums)
			}
		}
		class, _ := closed.Winner()
		if floats.MaxIdx(open.Sums) == unknown {
			if d.Unknown++; len(tested) > unknown {
				class = unknown
			}
		} else if tested[class] == sdk.Unknown {
			d.Unknown++
		}
		if class == int(first.Class) {
			d.Accuracy++
		}
		if int(first.Class) == unknown {
			strangers = append(strangers, novelty)
		} else {
			known = append(known, novelty)
		}
		d.Windows += float64(len(group))
		d.Seconds += float64(len(group)*data.Shape[0]) / data.WindowRate(first.Recording)
	}
	n := float64(len(groups))
	d.Count, d.Windows, d.Seconds, d.Accuracy, d.Unknown = len(groups), d.Windows/n, d.Seconds/n, d.Accuracy/n, d.Unknown/n
	if math.IsInf(d.Seconds, 0) {
		d.Seconds = 0
	}
	if len(strangers) > 0 {
		d.AUROC = new(metrics.AUROC(strangers, known))
	}
	return d
}
