package cnn_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/models/cnn"
	"rf-exp.example/rf-exp.git/plugins/models/internal/nntest"
	"rf-exp.example/rf-exp.git/plugins/models/papercnn"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestThePapersCNNCanBeWrittenOut(t *testing.T) {
	block := `{"conv": {"filters": %d, "size": 9, "activation": "relu", "pool": 2, "dropout": 0.5}}, `
	layers := fmt.Sprintf(block+block+block, 64, 32, 16) + `{"dense": {"units": 256, "activation": "relu", "dropout": 0.3}}`
	shape, saved := sdk.Shape{128, 4}, [][]byte{}
	for _, plugin := range []sdk.Plugin{cnn.Plugin, papercnn.Plugin} {
		net := nntest.Build(t, plugin, nntest.Request(`{"optimizer": "adam", "rate": 0.001`+map[string]string{"cnn": `, "convention": "pytorch", "layers": [` + layers + `]`}[plugin.Name]+`}`, shape, 3, 1))
		nntest.Train(t, net, nntest.Noise(shape, 8, 3, 0))
		saved = append(saved, nntest.Save(t, net))
	}
	if !bytes.Equal(saved[0], saved[1]) {
		t.Error("the two differ after a step")
	}
}

func TestATowerSeesOnlyItsOwnInputs(t *testing.T) {
	shape := sdk.Shape{5}
	req := nntest.Request(`{"optimizer": "adam", "rate": 0.1, "layers": [{"dense": {"units": 3, "activation": "tanh"}}], "heads": ["a", "b"], "towers": [2, 3]}`, shape, 4, 1)
	req.Views = []sdk.View{
		{Name: "a", Classes: []string{"0", "1"}, Groups: []int32{0, 0, 1, 1}},
		{Name: "b", Classes: []string{"0", "1"}, Groups: []int32{0, 1, 0, 1}},
	}
	net := nntest.Build(t, cnn.Plugin, req)
	for step := range 5 {
		nntest.Train(t, net, nntest.Noise(shape, 8, 4, step))
	}
	z := nntest.Predict(t, net, sdk.Batch{Data: []float32{1, 0, 0, 0, 0, 1, 0, 1, -1, 1}, Shape: shape, Rows: make([]sdk.Row, 2)}, 4)
	a, b := (z[0]-z[2])-(z[4]-z[6]), (z[0]-z[1])-(z[4]-z[5])
	if count := net.Describe().Parameters(); a*a > 1e-10 || b*b < 1e-6 || count != (2+3+2)*3+2*(3+1)*2 {
		t.Errorf("the second tower's inputs moved the first head by %g and the second by %g, and there are %d parameters", a, b, count)
	}
}

func TestRefusals(t *testing.T) {
	for config, want := range map[string]string{
		`"layers": [{}]`: "exactly one of", `"layers": [{"globalPool": "max", "dense": {"units": 1}}]`: "exactly one of",
		`"towers": [16]`: "one count for each", `"heads": ["protocl"]`: `did you mean "protocol"?`, `"heads": ["protocol"]`: "cannot tell all classes apart",
	} {
		req := nntest.Request(`{"optimizer": "adam", `+config+`}`, sdk.Shape{8, 2}, 3, 1)
		req.Views = []sdk.View{{Name: "protocol", Classes: []string{"a", "b"}, Groups: []int32{0, 0, 1}}}
		if _, err := cnn.Plugin.Model.Build(t.Context(), req); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", config, err, want)
		}
	}
}
