package onnx

import (
	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protocol buffer. Its methods append one field.
type message []byte

func (m message) integer(field protowire.Number, values ...int) message {
	for _, value := range values {
		m = protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), uint64(value))
	}
	return m
}

func (m message) text(field protowire.Number, values ...string) message {
	for _, value := range values {
		m = m.bytes(field, []byte(value))
	}
	return m
}

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

// all returns the values of a field that holds text or messages, as far as m is sound.
func (m message) all(field protowire.Number) (values []message) {
	for len(m) > 0 {
		number, kind, size := protowire.ConsumeField(m)
		if size < 0 {
			break
		}
		if number == field && kind == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(m)
			value, _ := protowire.ConsumeBytes(m[tag:])
			values = append(values, value)
		}
		m = m[size:]
	}
	return values
}

// The field numbers of onnx.proto, by message.
const (
	modelIRVersion, modelProducer, modelGraph, modelOpset, modelMetadata = 1, 2, 7, 8, 14

	opsetVersion                                                    = 2
	entryKey, entryValue                                            = 1, 2
	graphNode, graphName, graphInitializer, graphInput, graphOutput = 1, 2, 5, 11, 12
	nodeInput, nodeOutput, nodeName, nodeOperator, nodeAttribute    = 1, 2, 3, 4, 5
	attributeName, attributeFloat, attributeInts, attributeType     = 1, 2, 8, 20
	tensorDims, tensorType, tensorName, tensorData                  = 1, 2, 8, 9
	valueName, valueType, typeTensor, typeElement, typeShape        = 1, 2, 1, 1, 2
	shapeDimension, dimensionSize, dimensionName                    = 1, 1, 2
)

// The values of onnx.proto's enumerations.
const (
	elementFloat, elementInt64 = 1, 7
	holdsFloat, holdsInts      = 1, 7
)
