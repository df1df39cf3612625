//go:build ci

// Package onnxtest holds exports against ONNX Runtime and NumPy.
package onnxtest

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"math"
	"os/exec"
	"testing"
)

//go:embed runtime.py
var script string

// Outcome is what Python made of one model and its archive.
type Outcome struct {
	// Logits and Accuracy are on x_test.
	Logits   []float32
	Accuracy float64
	Metadata map[string]string
	// Arrays gives each array's type and shape, as "float32 [9, 128, 4]".
	Arrays  map[string]string
	Classes []string
}

// Run checks each NAME.onnx, and runs it on the nine or more windows in x_test of NAME.npz.
func Run(t *testing.T, models ...string) (outcomes []Outcome) {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "python3", append([]string{"-c", script}, models...)...)
	command.Stderr = &stderr
	text, err := command.Output()
	if err == nil {
		err = json.Unmarshal(text, &outcomes)
	}
	if err != nil || len(outcomes) != len(models) {
		t.Fatalf("python3: %v\n%s", err, &stderr)
	}
	return outcomes
}

// Distance is the largest difference between the logits and ours.
func (o Outcome) Distance(ours []float32) (largest float64) {
	if len(ours) != len(o.Logits) {
		return math.Inf(1)
	}
	for i, logit := range ours {
		largest = max(largest, math.Abs(float64(logit-o.Logits[i])))
	}
	return largest
}
