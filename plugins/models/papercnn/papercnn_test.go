package papercnn

import (
	"bytes"
	"errors"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/plugins/models/internal/nntest"
	"rf-exp.example/rf-exp.git/sdk"
)

const adam = `{"optimizer": "adam", "rate": 0.001}`

var paperShape, shortShape = sdk.Shape{1024, 4, 1}, sdk.Shape{128, 4, 1}

func build(t testing.TB, shape sdk.Shape, classes int, seed uint64) sdk.Network {
	t.Helper()
	return nntest.Build(t, Plugin, nntest.Request(adam, shape, classes, seed))
}

func TestAgreesWithPyTorch(t *testing.T) {
	nntest.AgreesWithPyTorch(t, "testdata/pytorch.safetensors", Plugin, nntest.Request(adam, sdk.Shape{107, 4, 1}, 12, 1))
}

func TestHasThePapersParameterCounts(t *testing.T) {
	for classes, want := range map[int]int{3: 522_323, 4: 522_580, 12: 524_636} {
		if got := build(t, paperShape, classes, 1).Describe().Parameters(); got != want {
			t.Errorf("%d classes give %d parameters, want %d", classes, got, want)
		}
	}
}

func TestRefusesAShortWindow(t *testing.T) {
	_, err := Plugin.Model.Build(t.Context(), nntest.Request(adam, sdk.Shape{63, 4, 1}, 3, 1))
	if refusal := new(sdk.ConfigError); !errors.As(err, &refusal) || !strings.Contains(refusal.Message, "at least 64") {
		t.Errorf("63 samples give the error %v", err)
	}
}

func TestLearnsAtAnyShape(t *testing.T) {
	for _, c := range []struct {
		shape         sdk.Shape
		rows, classes int
	}{{sdk.Shape{64, 2, 1}, 9, 2}, {sdk.Shape{131, 3, 5}, 17, 17}, {sdk.Shape{200}, 1, 5}, {sdk.Shape{1500, 2, 8}, 3, 3}} {
		net, req := build(t, c.shape, c.classes, 1), nntest.Noise(c.shape, c.rows, c.classes, 0)
		var losses [60]float64
		for i := range losses {
			losses[i] = nntest.Train(t, net, req)
		}
		if first, last := losses[0], slices.Min(losses[50:]); !(last < 0.8*first) {
			t.Errorf("%+v: the loss on one batch goes from %g to %g", c, first, last)
		}
	}
}

func TestOneClassAndOneWindowCostNothing(t *testing.T) {
	if loss := nntest.Train(t, build(t, shortShape, 1, 1), nntest.Noise(shortShape, 1, 1, 0)); loss != 0 {
		t.Errorf("the loss is %g", loss)
	}
}

// trainSteps trains on batches of several sizes, and returns the checkpoint.
func trainSteps(t *testing.T, net sdk.Network, from, to int) []byte {
	t.Helper()
	for step := from; step < to; step++ {
		nntest.Train(t, net, nntest.Noise(shortShape, []int{101, 1, 37}[step%3], 3, step))
	}
	return nntest.Save(t, net)
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := trainSteps(t, build(t, shortShape, 3, 1), 0, 4)
	for _, cores := range []int{2, 7} {
		runtime.GOMAXPROCS(cores)
		if !bytes.Equal(trainSteps(t, build(t, shortShape, 3, 1), 0, 4), want) {
			t.Errorf("%d cores give other bytes than one", cores)
		}
	}
	if bytes.Equal(trainSteps(t, build(t, shortShape, 3, 2), 0, 4), want) {
		t.Error("another seed gives the same bytes")
	}
}

func TestResumesToTheSameBytes(t *testing.T) {
	unbroken, resumed := build(t, shortShape, 3, 1), build(t, shortShape, 3, 2)
	halfway := trainSteps(t, unbroken, 0, 2)
	if !bytes.Contains(halfway, []byte(`"simulated":"true"`)) {
		t.Error("the checkpoint lacks the metadata")
	}
	if err := resumed.Load(t.Context(), sdk.LoadRequest{From: bytes.NewReader(halfway)}); err != nil {
		t.Fatal(err)
	}
	nntest.Predict(t, resumed, nntest.Noise(shortShape, 120, 3, 9).Batch, 3) // This must leave no trace.
	if !bytes.Equal(trainSteps(t, resumed, 2, 5), trainSteps(t, unbroken, 2, 5)) {
		t.Error("the resumed network differs")
	}
}

func TestLoadRefusesABadFile(t *testing.T) {
	net := build(t, shortShape, 3, 1)
	before, sound := nntest.Save(t, net), nntest.Save(t, build(t, shortShape, 3, 2))
	flipped := slices.Clone(sound)
	flipped[len(flipped)/2] ^= 1
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"empty":         {nil, "damaged"},
		"cut short":     {sound[:len(sound)-1], "damaged"},
		"a flipped bit": {flipped, "checksum"},
		"other classes": {nntest.Save(t, build(t, shortShape, 4, 1)), "4.weight"},
		"other names":   {bytes.Replace(sound, []byte("1.gamma"), []byte("1.gammb"), 1), "lacks"},
	} {
		err := net.Load(t.Context(), sdk.LoadRequest{From: bytes.NewReader(c.file)})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: the error is %v, want one with %q", name, err, c.want)
		}
	}
	if !bytes.Equal(nntest.Save(t, net), before) {
		t.Error("a refused file changed the network")
	}
}

func TestNaNIsNeverHidden(t *testing.T) {
	isNaN := func(v float32) bool { return math.IsNaN(float64(v)) }
	for _, set := range kernel.Supported() {
		t.Setenv(kernel.PathVariable, set.Name)
		for _, at := range []int{0, 301, shortShape.Size() - 1} {
			net, req := build(t, shortShape, 3, 1), nntest.Noise(shortShape, 2, 3, 0)
			req.Batch.Data[at] = float32(math.NaN())
			if scores := nntest.Predict(t, net, req.Batch, 3); !isNaN(scores[0]) || isNaN(scores[3]) {
				t.Errorf("%s: NaN at %d in the first of two windows gives the scores %v", set.Name, at, scores)
			}
			if loss := nntest.Train(t, net, req); !math.IsNaN(loss) {
				t.Errorf("%s: NaN at %d gives the loss %g", set.Name, at, loss)
			}
		}
	}
}

func TestTrainRefusesABadBatch(t *testing.T) {
	net := build(t, shortShape, 3, 1)
	for name, req := range map[string]sdk.TrainRequest{
		"no windows":       nntest.Noise(shortShape, 0, 3, 0),
		"another shape":    nntest.Noise(paperShape, 2, 3, 0),
		"an unknown class": nntest.Noise(shortShape, 2, 9, 0),
	} {
		if _, err := net.Train(t.Context(), req); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
