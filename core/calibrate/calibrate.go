// Package calibrate turns a network's logits into probabilities that hold, and into the answer "unknown".
// Both are fitted to validation windows alone.
package calibrate

import (
	"cmp"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/sdk"
)

// Calibration is stored with a model. The zero value changes no answer.
type Calibration struct {
	// Temperature divides the logits (Guo and others, 2017). 0 stands for 1.
	Temperature float64 `json:"temperature"`
	// Novelty is nil if the model never answers "unknown".
	Novelty *Novelty `json:"novelty"`
}

// Window is what a network made of a window of a known class.
type Window struct {
	Logits, Vector []float32
	Class          int32
}

// NewWindow copies what a fit needs. A network with no embedding is judged by its logits.
func NewWindow(logits, embedding []float32, class int32) Window {
	return Window{slices.Clone(logits), fold(new([foldedWidth]float32), logits, embedding), class}
}

// FewestWindows is the least that a fit is made from.
const FewestWindows = 100

// Fit calibrates a network so that a share of such windows would be answered "unknown".
func Fit(windows []Window, unknownShare float64) (c Calibration) {
	if len(windows) < FewestWindows {
		return c
	}
	if c.Temperature = temperature(windows); unknownShare > 0 {
		c.Novelty = fitNovelty(windows, unknownShare)
	}
	return c
}

// temperature finds the least loss by bisection of its slope, which rises with the logits' scale. Each
// target gives up a little of its weight, so that windows that are all right still leave a doubt.
func temperature(windows []Window) float64 {
	const widest = 20.0
	doubt, scaled := 1/float64(len(windows)), make([]float32, len(windows[0].Logits))
	low, high := 1/widest, widest
	for range 20 {
		scale, slope := math.Sqrt(low*high), 0.0
		for _, w := range windows {
			for class, logit := range w.Logits {
				scaled[class] = logit * float32(scale)
			}
			total := metrics.LogSumExp(scaled)
			for class, logit := range w.Logits {
				slope += (math.Exp(float64(scaled[class])-total) - doubt/float64(len(scaled))) * float64(logit)
			}
			slope -= (1 - doubt) * float64(w.Logits[w.Class])
		}
		if slope > 0 {
			high = scale
		} else {
			low = scale
		}
	}
	return 1 / math.Sqrt(low*high)
}

// Answers lists what a model with these classes can answer.
func Answers(classes []string) []string { return append(slices.Clip(classes), sdk.Unknown) }

// Apply sets a logit for each of [Answers]. That of "unknown" takes all the probability or none.
// It returns the window's novelty.
func (c Calibration) Apply(out, logits, embedding []float32) (novelty float64) {
	for class, logit := range logits {
		out[class] = logit / float32(cmp.Or(c.Temperature, 1))
	}
	if out[len(logits)] = -math.MaxFloat32; c.Novelty == nil {
		return 0
	}
	var room [foldedWidth]float32
	if novelty = c.Novelty.of(fold(&room, logits, embedding)); !(novelty <= c.Novelty.Threshold) {
		out[len(logits)] = math.MaxFloat32
	}
	return novelty
}

// Fits reports whether a stored calibration is one for a network with so many classes and embedding values.
func (c Calibration) Fits(classes, embedding int) bool {
	width := min(foldedWidth, cmp.Or(embedding, classes))
	return c.Temperature >= 0 && (c.Novelty == nil || len(c.Novelty.Whitening) == width*(width+1)/2 && len(c.Novelty.Means) > 0 && len(c.Novelty.Means)%width == 0)
}
