package papercnn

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

// TestAgreesWithPyTorch repeats the run of testdata/pytorch.py on each kernel path.
func TestAgreesWithPyTorch(t *testing.T) {
	fixture, err := os.ReadFile("testdata/pytorch.safetensors")
	if err != nil {
		t.Fatal(err)
	}
	want := tensors(t, fixture)
	shape, rows := sdk.Shape{107, 4, 1}, []int{6, 6, 6, 6, 1, 6, 6, 5, 6, 6}

	for _, set := range kernel.Supported() {
		t.Run(set.Name, func(t *testing.T) {
			t.Setenv(kernel.PathVariable, set.Name)
			net := build(t, shape, 12, 1)
			if path := net.Describe().KernelPath; path != set.Name {
				t.Fatalf("the kernel path is %s", path)
			}
			got := map[string][]float32{}
			for step, n := range rows {
				got["losses"] = append(got["losses"], float32(train(t, net, noise(shape, n, 12, step))))
				if step == 0 {
					addFirstGradients(got, tensors(t, save(t, net)))
				}
			}
			for name, values := range tensors(t, save(t, net)) {
				got["trained/"+name] = values
			}
			got["logits"] = predict(t, net, noise(shape, 6, 12, len(rows)).Batch, 12)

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
