package nntest

import (
	"encoding/binary"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
)

// AgreesWithPyTorch repeats a run of pytorch.py on each kernel path, and compares all that its fixture
// holds. req must have the seed 1.
func AgreesWithPyTorch(t *testing.T, fixture string, plugin sdk.Plugin, req sdk.ModelRequest) {
	content, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	want, classes, rows := tensors(t, content), len(req.Head.Classes), []int{6, 6, 6, 6, 1, 6, 6, 5, 6, 6}
	if len(want["losses"]) != len(rows) {
		t.Fatalf("%s has %d losses", fixture, len(want["losses"]))
	}

	for _, set := range kernel.Supported() {
		t.Run(set.Name, func(t *testing.T) {
			t.Setenv(kernel.PathVariable, set.Name)
			net := Build(t, plugin, req)
			if path := net.Describe().KernelPath; path != set.Name {
				t.Fatalf("the kernel path is %s", path)
			}
			got := map[string][]float32{}
			for step, n := range rows {
				got["losses"] = append(got["losses"], float32(Train(t, net, Noise(req.Input, n, classes, step))))
				if step == 0 {
					addFirstGradients(got, tensors(t, Save(t, net)))
				}
			}
			for name, values := range tensors(t, Save(t, net)) {
				got["trained/"+name] = values
			}
			got["logits"] = Predict(t, net, Noise(req.Input, 6, classes, len(rows)).Batch, classes)

			for name := range want {
				if e := relativeError(got[name], want[name]); !(e < 1e-4) {
					t.Errorf("%s differs by %.2g of its largest value", name, e)
				}
			}
		})
	}
}

// addFirstGradients reads the gradients from a checkpoint: after one step, Adam's mean is a tenth of them.
func addFirstGradients(to, checkpoint map[string][]float32) {
	for name, means := range checkpoint {
		if name, ok := strings.CutSuffix(name, ".adam_mean"); ok {
			for _, mean := range means {
				to["gradient/"+name] = append(to["gradient/"+name], 10*mean)
			}
		}
	}
}

func relativeError(got, want []float32) float64 {
	if len(got) != len(want) {
		return math.Inf(1)
	}
	var worst, largest float64
	for i, w := range want {
		worst, largest = max(worst, math.Abs(float64(got[i]-w))), max(largest, math.Abs(float64(w)))
	}
	return worst / largest
}

// tensors returns the float32 tensors of a safetensors file.
func tensors(t *testing.T, content []byte) map[string][]float32 {
	t.Helper()
	file, err := safetensors.Deserialize(content)
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]float32{}
	for _, named := range file.Tensors() {
		if view := named.TensorView; view.DType() == safetensors.F32 {
			all[named.Name] = make([]float32, view.DataLen()/4)
			if _, err := binary.Decode(view.Data(), binary.LittleEndian, all[named.Name]); err != nil {
				t.Fatal(err)
			}
		}
	}
	return all
}
