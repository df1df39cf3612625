package nn

import (
	"fmt"
	"hash"
	"hash/fnv"
	"runtime"
	"slices"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"
)

// graph computes the loss and every gradient for batches of one row count. All its nodes are flat
// vectors over memory that the layers own, so gorgonia copies nothing.
type graph struct {
	machine       gorgonia.VM
	input, losses *gorgonia.Node
}

// newGraph chains layers, of which the last gives each window's loss, and differentiates their mean.
func newGraph(p *pass, inputSize int, layers []layer) (*graph, error) {
	g := gorgonia.NewGraph()
	leaf := func(name string, values []float32) *gorgonia.Node {
		return gorgonia.NewVector(g, tensor.Float32,
			gorgonia.WithName(name), gorgonia.WithShape(len(values)), gorgonia.WithValue(vector(values)))
	}
	input := gorgonia.NewVector(g, tensor.Float32, gorgonia.WithName("input"), gorgonia.WithShape(p.rows*inputSize))

	x, trained := input, gorgonia.Nodes{}
	for i, l := range layers {
		operands := gorgonia.Nodes{x}
		for _, parameter := range l.parameters() {
			operands = append(operands, leaf(parameter.name, parameter.values))
		}
		trained = append(trained, operands[1:]...)
		var err error
		if x, err = gorgonia.ApplyOp(newLayerOp(p, l, i), operands...); err != nil {
			return nil, err
		}
	}
	shares := leaf("shares", slices.Repeat([]float32{1 / float32(p.rows)}, p.rows))
	if _, err := gorgonia.Backpropagate(gorgonia.Nodes{x}, gorgonia.Nodes{shares}, trained); err != nil {
		return nil, err
	}
	machine := gorgonia.NewTapeMachine(g)
	// Its finaliser frees nothing on a CPU, and would keep the layers from ever being collected, since
	// the machine can be reached from them.
	runtime.SetFinalizer(machine, nil)
	return &graph{machine, input, x}, nil
}

// run returns the batch's mean loss, and leaves the gradients in the parameters.
func (g *graph) run(batch []float32) (float64, error) {
	defer g.machine.Reset()
	if err := gorgonia.Let(g.input, vector(batch)); err != nil {
		return 0, err
	}
	if err := g.machine.RunAll(); err != nil {
		return 0, err
	}
	losses, sum := floats(g.losses.Value()), 0.0
	for _, loss := range losses {
		sum += float64(loss)
	}
	return sum / float64(len(losses)), nil
}

func vector(values []float32) *tensor.Dense {
	return tensor.New(tensor.WithShape(len(values)), tensor.WithBacking(values))
}

func floats(v gorgonia.Value) []float32 { return v.(*tensor.Dense).Float32s() }

// op is a gorgonia op from vectors to a vector.
type op struct {
	name        string // unique in the graph, since gorgonia merges ops that hash alike
	arity, size int
	do          func(operands []gorgonia.Value) []float32
}

func (o *op) Arity() int           { return o.arity }
func (o *op) ReturnsPtr() bool     { return false }
func (o *op) CallsExtern() bool    { return false }
func (o *op) OverwritesInput() int { return -1 }
func (o *op) String() string       { return o.name }

func (o *op) WriteHash(h hash.Hash) { _, _ = h.Write([]byte(o.name)) }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) Type() hm.Type {
	return hm.NewFnType(slices.Repeat([]hm.Type{gorgonia.TensorType{Dims: 1, Of: tensor.Float32}}, o.arity+1)...)
}

func (o *op) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) { return tensor.Shape{o.size}, nil }

// Do turns a panic into an error, since it runs on a goroutine of gorgonia's.
func (o *op) Do(operands ...gorgonia.Value) (_ gorgonia.Value, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%s: %v", o.name, r)
		}
	}()
	return vector(o.do(operands)), nil
}

// layerOp is a layer's forward pass. Its operands are the input and then the parameters.
type layerOp struct {
	op
	pass   *pass
	layer  layer
	wantDx bool
}

var _ gorgonia.SDOp = (*layerOp)(nil)

func newLayerOp(p *pass, l layer, index int) *layerOp {
	forward := op{
		name:  fmt.Sprintf("layer %d (%s)", index, l.describe().Name),
		arity: 1 + len(l.parameters()),
		size:  p.rows * l.describe().Output.Size(),
		do:    func(operands []gorgonia.Value) []float32 { return l.forward(p, floats(operands[0])) },
	}
	return &layerOp{op: forward, pass: p, layer: l, wantDx: index > 0}
}

func (o *layerOp) DiffWRT(operands int) []bool {
	return append([]bool{o.wantDx}, slices.Repeat([]bool{true}, operands-1)...)
}

// SymDiff adds one node that computes all the layer's gradients together, since they share most of
// their work, and then a node that picks out each. The first takes y only so that it runs after forward.
func (o *layerOp) SymDiff(operands gorgonia.Nodes, y, dy *gorgonia.Node) (gorgonia.Nodes, error) {
	var dx []float32
	backward, err := gorgonia.ApplyOp(&op{o.name + " backward", 3, dy.Shape().TotalSize(),
		func(operands []gorgonia.Value) []float32 {
			dx = o.layer.backward(o.pass, floats(operands[0]), floats(operands[2]), o.wantDx)
			return floats(operands[2])
		}}, operands[0], y, dy)
	if err != nil {
		return nil, err
	}
	gradients := make(gorgonia.Nodes, len(operands))
	for i, wanted := range o.DiffWRT(len(operands)) {
		if !wanted {
			continue
		}
		gradient := &dx
		if i > 0 {
			gradient = &o.layer.parameters()[i-1].gradient
		}
		pick := &op{fmt.Sprintf("%s gradient %d", o.name, i), 1, operands[i].Shape().TotalSize(),
			func([]gorgonia.Value) []float32 { return *gradient }}
		if gradients[i], err = gorgonia.ApplyOp(pick, backward); err != nil {
			return nil, err
		}
	}
	return gradients, nil
}
