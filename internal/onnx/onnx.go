// Package onnx writes the part of the ONNX format that a chain of float32 operators needs.
package onnx

import (
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// The versions of ONNX 1.8, which runtimes have read since 2020.
const irVersion, opset = 7, 13

// Chain is a graph in which each operator takes the output of the one before.
type Chain struct {
	input     []int
	nodes     []node
	constants message
}

type node struct {
	operator   string
	operands   []string
	attributes []Attribute
}

// NewChain starts at "input", a batch of any size whose items have this shape.
func NewChain(input []int) *Chain { return &Chain{input: input} }

// Attribute is a named setting of an operator.
type Attribute message

// Ints returns an attribute that holds a list.
func Ints(name string, values ...int) Attribute {
	return Attribute(message{}.text(attributeName, name).integer(attributeInts, values...).integer(attributeType, holdsInts))
}

// Float returns an attribute that holds one number.
func Float(name string, value float32) Attribute {
	m := protowire.AppendTag(message{}.text(attributeName, name), attributeFloat, protowire.Fixed32Type)
	return Attribute(message(protowire.AppendFixed32(m, math.Float32bits(value))).integer(attributeType, holdsFloat))
}

// Add appends an operator. Its operands after the first are constants or earlier outputs, by name.
func (c *Chain) Add(operator string, constants []string, attributes ...Attribute) {
	c.nodes = append(c.nodes, node{operator, constants, attributes})
}

// Constant stores a row-major array, and returns its name.
func (c *Chain) Constant(name string, values []float32, shape ...int) string {
	return c.constant(name, elementFloat, values, shape)
}

func (c *Chain) constant(name string, element int, values any, shape []int) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // They are numbers of a fixed size.
	tensor := message{}.integer(tensorDims, shape...).integer(tensorType, element).text(tensorName, name).bytes(tensorData, data)
	c.constants = c.constants.bytes(graphInitializer, tensor)
	return name
}

// Integers stores a list for the next operator, and returns its name.
func (c *Chain) Integers(values ...int) string {
	var wide []int64
	for _, value := range values {
		wide = append(wide, int64(value))
	}
	return c.constant(fmt.Sprint("integers_", len(c.nodes)), elementInt64, wide, []int{len(wide)})
}

// Reshape gives each item of the batch another shape.
func (c *Chain) Reshape(shape ...int) {
	c.Add("Reshape", []string{c.Integers(append([]int{0}, shape...)...)}) // 0 keeps an axis as it is.
}

// Last names the output of the latest operator, of which there must be one.
func (c *Chain) Last() string { return c.name(len(c.nodes)-1) + "_output" }

func (c *Chain) name(node int) string { return fmt.Sprintf("%s_%d", c.nodes[node].operator, node) }

// Write writes the model. Its last operator gives "logits", of which each item has so many.
func (c *Chain) Write(to io.Writer, logits int, metadata map[string]string) error {
	graph, x := message{}.text(graphName, "classifier"), "input"
	for i, n := range c.nodes {
		name := c.name(i)
		y := name + "_output"
		if i == len(c.nodes)-1 {
			y = "logits"
		}
		encoded := message{}.text(nodeInput, x).text(nodeInput, n.operands...).text(nodeOutput, y).text(nodeName, name).text(nodeOperator, n.operator)
		for _, attribute := range n.attributes {
			encoded = encoded.bytes(nodeAttribute, attribute)
		}
		graph, x = graph.bytes(graphNode, encoded), y
	}
	graph = append(graph.bytes(graphInput, batchOf("input", c.input...)).bytes(graphOutput, batchOf(x, logits)), c.constants...)

	model := message{}.integer(modelIRVersion, irVersion).text(modelProducer, "rf-exp").bytes(modelOpset, message{}.integer(opsetVersion, opset))
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		model = model.bytes(modelMetadata, message{}.text(entryKey, key).text(entryValue, metadata[key]))
	}
	if model = model.bytes(modelGraph, graph); len(model) > math.MaxInt32 {
		return fmt.Errorf("the network takes %d bytes, and an ONNX file holds less than 2 GiB; export a smaller one", len(model))
	}
	_, err := to.Write(model)
	return err
}

// batchOf declares a float32 value whose first axis has any size.
func batchOf(name string, item ...int) message {
	shape := message{}.bytes(shapeDimension, message{}.text(dimensionName, "batch"))
	for _, size := range item {
		shape = shape.bytes(shapeDimension, message{}.integer(dimensionSize, size))
	}
	tensor := message{}.integer(typeElement, elementFloat).bytes(typeShape, shape)
	return message{}.text(valueName, name).bytes(valueType, message{}.bytes(typeTensor, tensor))
}

// Metadata returns what an ONNX file says of itself. Any other content has none.
func Metadata(file []byte) map[string]string {
	metadata := map[string]string{}
	for _, entry := range message(file).all(modelMetadata) {
		metadata[string(slices.Concat(entry.all(entryKey)...))] = string(slices.Concat(entry.all(entryValue)...))
	}
	return metadata
}
