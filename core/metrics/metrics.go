// Package metrics scores a model's answers.
package metrics

import (
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/sdk"
)

// Scores says how well a set of windows was classified.
type Scores struct {
	Accuracy float64 `json:"accuracy"`
	Classes  []Class `json:"classes"`
	// Confusion counts windows by true class, then by predicted class.
	Confusion [][]int `json:"confusion"`
}

// Class holds one class's scores. A ratio with nothing below the line is 0.
type Class struct {
	Name      string  `json:"name"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Support   int     `json:"support"`
}

// Tally gathers a model's answers, window by window.
type Tally struct {
	classes   []string
	confusion [][]int
	lossSum   float64
	windows   int
}

// NewTally returns an empty tally.
func NewTally(classes []string) *Tally {
	t := &Tally{classes: classes}
	for range classes {
		t.confusion = append(t.confusion, make([]int, len(classes)))
	}
	return t
}

// Add counts one window, given a finite logit for each class, and reports whether its answer is right.
// A tie goes to the first class.
func (t *Tally) Add(logits []float32, target int32) bool {
	answer := slices.Index(logits, slices.Max(logits))
	t.confusion[target][answer]++
	t.lossSum += LogSumExp(logits) - float64(logits[target])
	t.windows++
	return answer == int(target)
}

// LogSumExp is what a logit exceeds the log of its class's probability by.
func LogSumExp(logits []float32) float64 {
	top, sum := float64(slices.Max(logits)), 0.0
	for _, logit := range logits {
		sum += math.Exp(float64(logit) - top)
	}
	return top + math.Log(sum)
}

// Loss is the mean cross-entropy, in nats.
func (t *Tally) Loss() float64 { return t.lossSum / float64(t.windows) }

// View returns the scores of the same answers with the classes grouped.
func (t *Tally) View(view sdk.View) Scores {
	grouped := NewTally(view.Classes)
	grouped.windows = t.windows
	for truth, row := range t.confusion {
		for predicted, count := range row {
			grouped.confusion[view.Groups[truth]][view.Groups[predicted]] += count
		}
	}
	return grouped.Scores()
}

// Scores returns the scores of the answers so far.
func (t *Tally) Scores() Scores {
	scores, right := Scores{Confusion: t.confusion}, 0
	for class, name := range t.classes {
		hits, support, predicted := t.confusion[class][class], 0, 0
		for other := range t.classes {
			support += t.confusion[class][other]
			predicted += t.confusion[other][class]
		}
		right += hits
		scores.Classes = append(scores.Classes, Class{
			Name: name, Precision: ratio(hits, predicted), Recall: ratio(hits, support), F1: ratio(2*hits, support+predicted), Support: support,
		})
	}
	scores.Accuracy = ratio(right, t.windows)
	return scores
}

func ratio(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
