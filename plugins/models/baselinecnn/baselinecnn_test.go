package baselinecnn

import (
	"errors"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/models/internal/nntest"
	"rf-exp.example/rf-exp.git/sdk"
)

const narrow = `{"filters": 64, "size": 16, "pool": 8, "units": 16, "optimizer": "adam", "rate": 0.0001}`

func TestAgreesWithPyTorch(t *testing.T) {
	nntest.AgreesWithPyTorch(t, "testdata/pytorch.safetensors", Plugin, nntest.Request(narrow, sdk.Shape{43, 2, 3}, 3, 1))
}

func TestBlamesAPoolLongerThanTheWindow(t *testing.T) {
	_, err := Plugin.Model.Build(t.Context(), nntest.Request(narrow, sdk.Shape{7, 2, 1}, 3, 1))
	if refusal := new(sdk.ConfigError); !errors.As(err, &refusal) || refusal.Path != "pool" {
		t.Errorf("7 samples give the error %v", err)
	}
}

func BenchmarkTrain(b *testing.B) {
	const defaults = `{"filters": 64, "size": 16, "pool": 8, "units": 128, "optimizer": "adam", "rate": 0.0001}`
	shape, rows := sdk.Shape{512, 2, 6}, 128
	net, batch := nntest.Build(b, Plugin, nntest.Request(defaults, shape, 3, 1)), nntest.Noise(shape, rows, 3, 0)
	nntest.Benchmark(b, rows, func() { nntest.Train(b, net, batch) })
}
