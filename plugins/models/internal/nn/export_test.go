package nn

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"rf-exp.example/rf-exp.git/internal/onnx"
	"rf-exp.example/rf-exp.git/sdk"
)

func buildNetwork(t *testing.T, shape sdk.Shape, layers ...Layer) sdk.Network {
	t.Helper()
	n, err := New(sdk.ModelRequest{Input: shape, Head: sdk.Head{Classes: make([]string, 3)}}, PyTorch, Optimizer{Method: Adam, Rate: 0.01}, layers...)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func exported(t *testing.T, n sdk.Network, metadata map[string]string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := n.(sdk.Exporter).Export(t.Context(), sdk.SaveRequest{To: &file, Metadata: metadata}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// values follows field numbers through a protocol buffer, and gives all that lies there as text.
func values(message string, path ...protowire.Number) (found []string) {
	if len(path) == 0 {
		return []string{message}
	}
	for rest := []byte(message); len(rest) > 0; {
		number, kind, tag := protowire.ConsumeTag(rest)
		if integer, _ := protowire.ConsumeVarint(rest[tag:]); number == path[0] && kind == protowire.VarintType {
			found = append(found, fmt.Sprint(integer))
		} else if inner, _ := protowire.ConsumeString(rest[tag:]); number == path[0] {
			found = append(found, values(inner, path[1:]...)...)
		}
		rest = rest[tag+protowire.ConsumeFieldValue(number, kind, rest[tag:]):]
	}
	return found
}

// outline lists an ONNX model's input, each operator with its constants and lists, and its output.
func outline(t *testing.T, model []byte) string {
	graph, shapes := values(string(model), 7)[0], map[string][]string{}
	for _, tensor := range values(graph, 5) {
		shapes[values(tensor, 8)[0]] = values(tensor, 1)
	}
	declared := func(field protowire.Number) string {
		dimensions := values(graph, field, 2, 1, 2, 1)
		return fmt.Sprintln(values(graph, field, 1)[0], append(values(dimensions[0], 2), values(strings.Join(dimensions, ""), 1)...))
	}
	text, x := declared(11), "input"
	for _, node := range values(graph, 1) {
		operands := values(node, 1)
		if operands[0] != x {
			t.Errorf("an operator takes %s, and the one before gave %s", operands[0], x)
		}
		text, x = text+values(node, 4)[0], values(node, 2)[0]
		for _, operand := range operands[1:] {
			text += fmt.Sprintf(" %v", shapes[operand])
		}
		for _, attribute := range values(node, 5) {
			text += fmt.Sprintf(" %s=%v", values(attribute, 1)[0], values(attribute, 8))
		}
		text += "\n"
	}
	if !slices.Equal(values(graph, 12, 1), []string{x}) {
		t.Errorf("the last operator gives %s, which is not the output", x)
	}
	return text + declared(12)
}

func TestExportsStructure(t *testing.T) {
	for want, n := range map[string]sdk.Network{
		`input [batch 40 2 3]
Reshape [3]
Transpose perm=[0 2 1]
Conv [8 6 4] [8] kernel_shape=[4]
Relu
BatchNormalization [8] [8] [8] [8] epsilon=[]
MaxPool kernel_shape=[3] strides=[2]
Transpose perm=[0 2 1]
Reshape [2]
Gemm [144 3] [3]
logits [batch 3]
`: buildNetwork(t, sdk.Shape{40, 2, 3}, Conv{Filters: 8, Taps: 4, Activation: ReLU, Pool: 3, Stride: 2, Dropout: 0.5}, Dense{Units: 3}),

		// The second block has 3 steps and pools the first 2, so 1 tap back and 2 ahead meet its input.
		`input [batch 40 2 3]
Transpose perm=[0 3 1 2]
Conv [8 3 6 2] [8] pads=[2 0 3 1] kernel_shape=[6 2]
Tanh
MaxPool kernel_shape=[5 1] strides=[15 1]
Conv [4 8 4 2] [4] pads=[1 0 2 1] kernel_shape=[4 2]
Sigmoid
MaxPool kernel_shape=[2 1] strides=[5 1]
Transpose perm=[0 2 3 1]
Reshape [2]
Gemm [8 7] [7]
Relu
Gemm [7 3] [3]
logits [batch 3]
`: buildNetwork(t, sdk.Shape{40, 2, 3},
			IQConv{Filters: 8, Taps: 6, Activation: Tanh, Pool: 5, Stride: 15}, IQConv{Filters: 4, Taps: 32, Activation: Sigmoid, Pool: 2, Stride: 5},
			Dense{Units: 7, Activation: ReLU}, Dense{Units: 3}),
	} {
		metadata := map[string]string{"classes": `["a","ü"]`, "simulated": "true"}
		model := exported(t, n, metadata)
		if got := outline(t, model); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
		if got := onnx.Metadata(model); !maps.Equal(got, metadata) {
			t.Errorf("the metadata is %v", got)
		}
	}
}
