//go:build ci

package nn

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"codeberg.org/sbinet/npyio/npz"

	"rf-exp.example/rf-exp.git/internal/onnx/onnxtest"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// randomLayers draws a network for windows of some shape. Its filters are often longer than their input,
// and its pools often leave steps out.
func randomLayers(r *rand.Rand, iq bool) (sdk.Shape, []Layer) {
	activations := []Activation{ReLU, Tanh, Sigmoid}
	var layers []Layer
	shape := sdk.Shape{90, 2, 1 + r.IntN(3)}[:1+r.IntN(3)]
	if iq {
		shape = sdk.Shape{1 + r.IntN(90), 2, 1 + r.IntN(3), 2}[:2+r.IntN(3)]
	}
	for blocks, length := 1+r.IntN(3), shape[0]; blocks > 0; blocks-- {
		if !iq {
			layers = append(layers, Conv{Filters: 1 + r.IntN(20), Taps: 1 + r.IntN(5), Activation: []Activation{Linear, ReLU}[r.IntN(2)], Pool: 1 + r.IntN(3), Stride: 1 + r.IntN(3), Dropout: 0.5})
			continue
		}
		c := IQConv{Filters: 1 + r.IntN(20), Taps: 1 + r.IntN(70), Activation: activations[r.IntN(3)], Pool: 1 + r.IntN(min(length, 12)), Stride: 1 + r.IntN(12), Dropout: 0.3}
		layers, length = append(layers, c), (length-c.Pool)/c.Stride+1
	}
	for i := r.IntN(4); i > 0 && !iq; i-- {
		at := r.IntN(len(layers) + 1)
		layers = slices.Insert(layers, at, []Layer{Pad{1 + r.IntN(6)}, Residual{Taps: 1 + r.IntN(5), Dropout: 0.1}}[i%2])
	}
	if r.IntN(2) == 0 {
		layers = append(layers, GlobalPool{Max: r.IntN(2) == 0})
	}
	for range r.IntN(3) {
		layers = append(layers, Dense{Units: 8 + r.IntN(20), Activation: activations[r.IntN(3)], Dropout: 0.2})
	}
	return shape, append(layers, []Layer{Dense{Units: 3}, twoHeads}[r.IntN(2)])
}

// nested gives flat values as slices of slices, from which npyio takes a shape.
func nested(values []float32, shape sdk.Shape) reflect.Value {
	if len(shape) == 1 {
		return reflect.ValueOf(values)
	}
	var items []reflect.Value
	for item := range slices.Chunk(values, shape[1:].Size()) {
		items = append(items, nested(item, shape[1:]))
	}
	return reflect.Append(reflect.Zero(reflect.SliceOf(items[0].Type())), items...)
}

func TestONNXRuntimeAgreesOnRandomNetworks(t *testing.T) {
	const rows = 10
	r, folder := random.New(1, "exports"), t.TempDir()
	var files, names []string
	var ours [][]float32
	for i := range 120 {
		shape, layers := randomLayers(r, i%2 > 0)
		n := buildNetwork(t, shape, layers...)
		batch := sdk.Batch{Data: normal(r, rows*shape.Size()), Shape: shape, Rows: make([]sdk.Row, rows)}
		for range 3 { // So that batch-norm's weights and statistics are not their first ones.
			if _, err := n.Train(t.Context(), sdk.TrainRequest{Batch: batch, Targets: slices.Repeat([]int32{0, 2}, rows/2)}); err != nil {
				t.Fatal(err)
			}
		}
		scores, name := make([]float32, rows*3), filepath.Join(folder, fmt.Sprint(i))
		for _, err := range []error{
			n.Predict(t.Context(), sdk.PredictRequest{Batch: batch, Scores: scores}),
			os.WriteFile(name+".onnx", exported(t, n, nil), 0o644),
			npz.Write(name+".npz", map[string]any{"x_test.npy": nested(batch.Data, append(sdk.Shape{rows}, shape...)).Interface()}),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
		files, names, ours = append(files, name+".onnx"), append(names, fmt.Sprintf("%v %+v", shape, layers)), append(ours, scores)
	}
	worst := 0.0
	for i, outcome := range onnxtest.Run(t, files...) {
		distance := outcome.Distance(ours[i])
		if worst = max(worst, distance); !(distance < 1e-4) {
			t.Errorf("%s: the logits differ by %g", names[i], distance)
		}
	}
	t.Logf("the largest difference is %.1e", worst)
}
