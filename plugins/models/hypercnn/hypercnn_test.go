package hypercnn

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/plugins/models/internal/nntest"
	"rf-exp.example/rf-exp.git/sdk"
)

var shape = sdk.Shape{256, 2, 3}

// twoBlocks has a second block of which most taps meet only padding.
func twoBlocks(filters int, activation, optimizer string, rate float64) sdk.ModelRequest {
	return nntest.Request(fmt.Sprintf(`{"blocks": [
		{"filters": %[1]d, "size": 48, "dropout": 0.3, "pool": 25, "stride": 15},
		{"filters": %[1]d, "size": 160, "dropout": 0.15, "pool": 5, "stride": 5}
	], "dense": [{"units": 30, "dropout": 0.15}], "activation": %q, "optimizer": %q, "rate": %g}`,
		filters, activation, optimizer, rate), shape, classes, 1)
}

func TestAgreesWithPyTorch(t *testing.T) {
	content, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases map[string]struct {
		Shape sdk.Shape
		Model json.RawMessage
	}
	if err := json.Unmarshal(content, &cases); err != nil {
		t.Fatal(err)
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			nntest.AgreesWithPyTorch(t, "testdata/"+name+".safetensors", Plugin, nntest.Request(string(c.Model), c.Shape, classes, 1))
		})
	}
}

func TestDescribesItself(t *testing.T) {
	net := nntest.Build(t, Plugin, twoBlocks(20, "relu", "rmsprop", 0.001))
	d := net.Describe()
	const want = (48*2*3+1)*20 + (160*2*20+1)*20 + (3*2*20+1)*30 + (30+1)*classes
	if d.Parameters() != want || d.Layers[1].Output.String() != "3 x 2 x 20" {
		t.Errorf("there are %d parameters, want %d, in the layers %v", d.Parameters(), want, d.Layers)
	}
	if saved := len(nntest.Save(t, net)); math.Abs(float64(d.SavedBytes)/float64(saved)-1) > 0.01 {
		t.Errorf("it expects to save %d bytes, and saves %d", d.SavedBytes, saved)
	}
}

func TestBlamesWhatCannotBeBuilt(t *testing.T) {
	for _, c := range []struct {
		shape         sdk.Shape
		path, message string
	}{
		{sdk.Shape{24, 2, 1}, "blocks[0].pool", "the 24 samples"},
		{sdk.Shape{84, 2, 1}, "blocks[1].pool", "the 4 samples"},
		{sdk.Shape{256, 4, 1}, "", "256 x 4 x 1"},
	} {
		req := twoBlocks(16, "relu", "adam", 0.001)
		req.Input = c.shape
		_, err := Plugin.Model.Build(t.Context(), req)
		if e := new(sdk.ConfigError); !errors.As(err, &e) || e.Path != c.path || !strings.Contains(e.Message, c.message) {
			t.Errorf("%v gives the error %v", c.shape, err)
		}
	}
}

// trainSteps trains on batches of several sizes, and returns the checkpoint.
func trainSteps(t *testing.T, net sdk.Network, from, to int) []byte {
	t.Helper()
	for step := from; step < to; step++ {
		nntest.Train(t, net, nntest.Noise(shape, []int{53, 1, 37}[step%3], classes, step))
	}
	return nntest.Save(t, net)
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	req := twoBlocks(37, "tanh", "adam", 0.001)
	want := trainSteps(t, nntest.Build(t, Plugin, req), 0, 4)
	for _, cores := range []int{2, 7} {
		runtime.GOMAXPROCS(cores)
		if !bytes.Equal(trainSteps(t, nntest.Build(t, Plugin, req), 0, 4), want) {
			t.Errorf("%d cores give other bytes than one", cores)
		}
	}
}

func TestResumesToTheSameBytes(t *testing.T) {
	for _, optimizer := range []string{"adam", "sgd", "rmsprop"} {
		req, other := twoBlocks(16, "relu", optimizer, 0.001), nntest.Noise(shape, 60, classes, 9).Batch
		unbroken, fresh, used := nntest.Build(t, Plugin, req), nntest.Build(t, Plugin, req), nntest.Build(t, Plugin, req)
		halfway, want := trainSteps(t, unbroken, 0, 2), trainSteps(t, unbroken, 2, 4)
		nntest.Predict(t, used, other, classes)
		for _, resumed := range []sdk.Network{fresh, used} {
			if err := resumed.Load(t.Context(), sdk.LoadRequest{From: bytes.NewReader(halfway)}); err != nil {
				t.Fatal(err)
			}
			nntest.Predict(t, resumed, other, classes) // This must leave no trace.
			if !bytes.Equal(trainSteps(t, resumed, 2, 4), want) {
				t.Errorf("%s: the resumed network differs", optimizer)
			}
		}
	}
}

func TestDivergenceShowsInTheLoss(t *testing.T) {
	for _, set := range kernel.Supported() {
		t.Setenv(kernel.PathVariable, set.Name)
		net, batch := nntest.Build(t, Plugin, twoBlocks(16, "relu", "sgd", 1e30)), nntest.Noise(shape, 2, classes, 0)
		var loss float64
		for range 4 {
			loss = nntest.Train(t, net, batch)
		}
		if !math.IsNaN(loss) && !math.IsInf(loss, 0) {
			t.Errorf("%s: a huge rate gives the loss %g", set.Name, loss)
		}
		batch.Batch.Data[100] = float32(math.NaN())
		for _, activation := range []string{"relu", "tanh", "sigmoid"} {
			net := nntest.Build(t, Plugin, twoBlocks(16, activation, "adam", 0.001))
			if scores := nntest.Predict(t, net, batch.Batch, classes); math.IsNaN(float64(scores[classes])) {
				t.Errorf("%s, %s: NaN in one window reaches the next", set.Name, activation)
			}
			if loss := nntest.Train(t, net, batch); !math.IsNaN(loss) {
				t.Errorf("%s, %s: NaN in a window gives the loss %g", set.Name, activation, loss)
			}
		}
	}
}

func memory() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

func allocatedBy(work func()) int {
	before := memory().TotalAlloc
	work()
	return int(memory().TotalAlloc - before)
}

func TestBuildAllocatesNoWeights(t *testing.T) {
	for i, req := range append(draws(t), twoBlocks(1024, "relu", "adam", 0.001)) {
		if size := allocatedBy(func() { nntest.Build(t, Plugin, req) }); size > 100_000 {
			t.Errorf("building network %d allocates %d bytes", i, size)
		}
	}
}

func TestAStepsAllocationDoesNotGrow(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	step := func(filters, rows int) int {
		net, batch := nntest.Build(t, Plugin, twoBlocks(filters, "relu", "adam", 0.001)), nntest.Noise(shape, rows, classes, 0)
		least := math.MaxInt
		for range 4 {
			least = min(least, allocatedBy(func() { nntest.Train(t, net, batch) }))
		}
		return least
	}
	if small, large := step(4, 2), step(64, 100); large > small+small/20 {
		t.Errorf("a small step allocates %d bytes, and a large one %d", small, large)
	}
}

func TestADiscardedNetworkLeavesNothing(t *testing.T) {
	runtime.GC()
	heap, goroutines := memory().HeapAlloc, runtime.NumGoroutine()
	for range 5 {
		trainSteps(t, nntest.Build(t, Plugin, twoBlocks(64, "relu", "adam", 0.001)), 0, 2)
	}
	for try := 0; memory().HeapAlloc > heap+1<<20 || runtime.NumGoroutine() > goroutines; try++ {
		if try == 100 {
			t.Fatalf("the heap went from %d to %d bytes, and the goroutines from %d to %d",
				heap, memory().HeapAlloc, goroutines, runtime.NumGoroutine())
		}
		runtime.GC()
		time.Sleep(10 * time.Millisecond) // Let any goroutine end.
	}
}
