package nn

import (
	"math"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// oddNetwork has what the paper's network lacks: odd channel counts, even taps, pools that overlap or
// leave gaps, and negative batch-norm scales. At rate 0 its weights stay as they are.
func oddNetwork(t *testing.T) (*network, sdk.TrainRequest) {
	return networkOf(t, Conv{Filters: 19, Taps: 4, Activation: ReLU, Pool: 3, Stride: 2, Dropout: 0.2},
		Conv{Filters: 5, Taps: 3, Pool: 2, Stride: 3},
		Dense{Units: 17, Activation: ReLU, Dropout: 0.1}, Dense{Units: 3})
}

var twoHeads = Heads{Views: []sdk.View{
	{Classes: []string{"a", "b"}, Groups: []int32{0, 0, 1}}, {Classes: []string{"x", "y"}, Groups: []int32{0, 1, 1}},
}}

func networkOf(t *testing.T, layers ...Layer) (*network, sdk.TrainRequest) {
	t.Helper()
	const rows = 2*chunkRows + 1
	shape, r := sdk.Shape{40, 3, 1}, random.New(1, "odd")
	built, err := New(sdk.ModelRequest{Input: shape, Head: sdk.Head{Classes: make([]string, 3)}}, PyTorch, Optimizer{Method: Adam}, layers...)
	if err != nil {
		t.Fatal(err)
	}
	n := built.(*network)
	n.allocate(true)
	for _, p := range n.parameters {
		if strings.HasSuffix(p.name, "gamma") || strings.HasSuffix(p.name, "beta") {
			copy(p.values, normal(r, len(p.values)))
		}
	}
	req := sdk.TrainRequest{Batch: sdk.Batch{Data: normal(r, rows*shape.Size()), Shape: shape, Rows: make([]sdk.Row, rows)}}
	for range rows {
		req.Targets = append(req.Targets, r.Int32N(3))
	}
	return n, req
}

func TestGradientsAreTheLossesSlopes(t *testing.T) {
	checkSlopes := func(n *network, req sdk.TrainRequest) { checkSlopes(t, n, req) }
	checkSlopes(oddNetwork(t))
	checkSlopes(networkOf(t, Pad{4}, Conv{Filters: 19, Taps: 4, Activation: ReLU, Pool: 2, Stride: 2}, Residual{Taps: 3, Dropout: 0.2}, GlobalPool{}, twoHeads))
	checkSlopes(networkOf(t, Residual{Taps: 4}, Dense{Units: 3}))
	checkSlopes(networkOf(t, Pad{2}, Conv{Filters: 17, Taps: 30, Pool: 1, Stride: 1}, GlobalPool{Max: true}, Dense{Units: 3}))
}

func checkSlopes(t *testing.T, n *network, req sdk.TrainRequest) {
	loss := func() float64 {
		n.pass.step = 0 // The same dropout masks each time.
		loss, err := n.Train(t.Context(), req)
		if err != nil {
			t.Fatal(err)
		}
		return loss
	}
	for _, p := range n.parameters {
		loss()
		start, gradient := append([]float32{}, p.values...), append([]float32{}, p.gradient...)
		var norm float64
		for _, g := range gradient {
			norm = math.Hypot(norm, float64(g))
		}
		if norm < 1e-6 && (p.name == "1.bias" || strings.HasSuffix(p.name, "003.bias")) {
			continue // Batch-norm cancels a bias that no activation follows.
		}
		along := func(distance float64) float64 {
			defer copy(p.values, start)
			for i, g := range gradient {
				p.values[i] += g * float32(distance/norm)
			}
			return loss()
		}
		const h = 1e-3
		if slope := (along(h) - along(-h)) / (2 * h); !(math.Abs(slope-norm) < 0.02*norm) {
			t.Errorf("%s: the loss rises by %.5f along the gradient, whose length is %.5f", p.name, slope, norm)
		}
	}
}

func TestEmbeddingsAreWhatTheLastLayerTakes(t *testing.T) {
	n, train := oddNetwork(t)
	rows, size := len(train.Batch.Rows), n.Describe().Embedding
	if size != 17 {
		t.Fatalf("the embedding has %d values, and the layer before the last gives 17", size)
	}
	req := sdk.PredictRequest{Batch: train.Batch, Scores: make([]float32, rows*n.classes), Embeddings: make([]float32, rows*size)}
	if err := n.Predict(t.Context(), req); err != nil {
		t.Fatal(err)
	}
	last, want := n.layers[len(n.layers)-1].(*denseLayer), make([]float64, len(req.Scores))
	for at := range want {
		row, class := at/n.classes, at%n.classes
		want[at] = float64(last.bias.values[class])
		for i, value := range part(req.Embeddings, row, size) {
			want[at] += float64(value) * float64(last.weight.values[i*n.classes+class])
		}
	}
	expectClose(t, "scores", req.Scores, want, 1)

	req.Embeddings = req.Embeddings[1:]
	if err := n.Predict(t.Context(), req); err == nil {
		t.Error("too little room for the embeddings is not an error")
	}
}

func TestPanicOnAnyCoreIsAnError(t *testing.T) {
	n, req := oddNetwork(t)
	n.layers[0].(*convBlock).convolver = &direct{taps: 99, in: 99, out: 99, length: 99}
	n.layers[0].(*convBlock).weight.values = make([]float32, 99*99*99)
	if _, err := n.Train(t.Context(), req); err == nil || !strings.Contains(err.Error(), "out of range") {
		t.Errorf("a layer that reads out of range gives the error %v", err)
	}
}

func TestAdamLeavesNoDenormals(t *testing.T) {
	for _, set := range kernel.Supported() {
		w := &parameter{
			array: &array{values: make([]float32, line)}, gradient: make([]float32, line),
			moments: [][]float32{slices.Repeat([]float32{-1e-3}, line), slices.Repeat([]float32{1e-22}, line)},
		}
		for p := (&pass{Set: set}); p.step < 10_000; {
			p.step++
			Optimizer{Method: Adam, Rate: 0.001}.update(p, PyTorch, []*parameter{w})
		}
		if mean, square := w.moments[0][0], w.moments[1][0]; mean != 0 || square != 0 {
			t.Errorf("%s: without gradients the running means end at %g and %g", set.Name, mean, square)
		}
	}
}

func TestTheLossOfHeadsIsTheSumOfTheirOwn(t *testing.T) {
	heads := Heads{Views: []sdk.View{{Head: twoHeads.Views[0].Head, Groups: []int32{0, 0, 1, 1}}, {Head: twoHeads.Views[1].Head, Groups: []int32{0, 1, 0, 1}}}}
	built, err := New(sdk.ModelRequest{Input: sdk.Shape{5}, Head: sdk.Head{Classes: make([]string, 4)}}, PyTorch, Optimizer{Method: SGD}, heads)
	if err != nil {
		t.Fatal(err)
	}
	loss, err := built.Train(t.Context(), sdk.TrainRequest{Batch: sdk.Batch{Data: []float32{1, 2, 3, 4, 5}, Shape: sdk.Shape{5}, Rows: make([]sdk.Row, 1)}, Targets: []int32{2}})
	z := built.(*network).layers[0].(*headsLayer).y.values
	if want := math.Log1p(math.Exp(float64(z[0]-z[1]))) + math.Log1p(math.Exp(float64(z[3]-z[2]))); err != nil || math.Abs(loss-want) > 1e-5 {
		t.Errorf("got %g, %v; want %g", loss, err, want)
	}
}

func TestWeightDecayFollowsTheSchedule(t *testing.T) {
	weight := &parameter{array: &array{shape: sdk.Shape{1, 1}, values: []float32{1}}, gradient: []float32{0}}
	bias := &parameter{array: &array{shape: sdk.Shape{1}, values: []float32{1}}, gradient: []float32{1}}
	Optimizer{Method: SGD, Rate: 0.5, Schedule: "cosine", WeightDecay: 0.5}.inEpoch(2, 3).update(&pass{step: 1}, PyTorch, []*parameter{weight, bias})
	if weight.values[0] != 1-0.125*0.5 || bias.values[0] != 1-0.125 {
		t.Errorf("at a quarter of the rate, the weight became %g and the bias %g", weight.values[0], bias.values[0])
	}
}
