package nn

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"rf-exp.example/rf-exp.git/sdk"
)

// checksumName is the tensor that holds the CRC-32 of all the others' bytes, in the order of entries.
const checksumName = "checksum"

// entry is one tensor of a checkpoint.
type entry struct {
	name  string
	dtype safetensors.DType
	shape []uint64
	data  any // a slice or pointer, as encoding/binary takes
}

// entries lists all the state that training needs. The seed and step name every later dropout mask.
func (n *network) entries() []entry {
	all := []entry{
		{"seed", safetensors.U64, []uint64{1}, &n.pass.seed},
		{"step", safetensors.U64, []uint64{1}, &n.pass.step},
	}
	add := func(a *array, suffix string, values []float32) {
		var shape []uint64
		for _, size := range a.shape {
			shape = append(shape, uint64(size))
		}
		all = append(all, entry{a.name + suffix, safetensors.F32, shape, values})
	}
	for _, p := range n.parameters {
		add(p.array, "", p.values)
		for i, name := range moments[n.optimizer.Method] {
			add(p.array, "."+name, p.moments[i])
		}
	}
	for _, a := range n.statistics {
		add(a, "", a.values)
	}
	return all
}

// Save writes a safetensors file whose tensors are named "<layer>.<part>".
func (n *network) Save(_ context.Context, req sdk.SaveRequest) error {
	n.allocate(true)
	views := map[string]safetensors.TensorView{}
	var checksum uint32
	for _, e := range append(n.entries(), entry{checksumName, safetensors.U32, []uint64{1}, &checksum}) {
		data, err := binary.Append(nil, binary.LittleEndian, e.data)
		if err != nil {
			return err
		}
		if views[e.name], err = safetensors.NewTensorView(e.dtype, e.shape, data); err != nil {
			return err
		}
		checksum = crc32.Update(checksum, crc32.IEEETable, data)
	}
	return safetensors.SerializeToWriter(views, req.Metadata, req.To)
}

// Load changes nothing unless the whole file is sound.
func (n *network) Load(_ context.Context, req sdk.LoadRequest) error {
	content, err := io.ReadAll(req.From)
	if err != nil {
		return fmt.Errorf("reading the model file: %w", err)
	}
	file, err := safetensors.Deserialize(content)
	if err != nil {
		return fmt.Errorf("the model file is damaged: %w", err)
	}
	if err := verify(file, n.entries()); err != nil {
		return err
	}
	n.allocate(false)
	n.pass.version++
	for _, e := range n.entries() {
		view, _ := file.Tensor(e.name)
		if _, err := binary.Decode(view.Data(), binary.LittleEndian, e.data); err != nil {
			return err
		}
	}
	return nil
}

func verify(file safetensors.SafeTensors, entries []entry) error {
	const foreign = "the model file is not of this network: "
	var checksum uint32
	for _, e := range entries {
		view, ok := file.Tensor(e.name)
		if !ok {
			return fmt.Errorf(foreign+"it lacks the tensor %s", e.name)
		}
		if view.DType() != e.dtype || !slices.Equal(view.Shape(), e.shape) {
			return fmt.Errorf(foreign+"its tensor %s is %v %v, and should be %v %v",
				e.name, view.DType(), view.Shape(), e.dtype, e.shape)
		}
		checksum = crc32.Update(checksum, crc32.IEEETable, view.Data())
	}
	if file.Len() != len(entries)+1 {
		return fmt.Errorf(foreign+"it has %d tensors, and should have %d", file.Len(), len(entries)+1)
	}
	stored, _ := file.Tensor(checksumName)
	if !slices.Equal(stored.Data(), binary.LittleEndian.AppendUint32(nil, checksum)) {
		return errors.New("the model file is damaged: its checksum does not match")
	}
	return nil
}
