package nn

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"unsafe"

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
	data  []byte // the network's own memory; every supported processor is little-endian, as the format is
}

// bytesOf views count values as bytes.
func bytesOf[T any](first *T, count int) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(first)), count*int(unsafe.Sizeof(*first)))
}

// entries lists all the state that training needs. The seed and step name every later dropout mask.
func (n *network) entries() []entry {
	all := []entry{
		{"seed", safetensors.U64, []uint64{1}, bytesOf(&n.pass.seed, 1)},
		{"step", safetensors.U64, []uint64{1}, bytesOf(&n.pass.step, 1)},
	}
	add := func(a *array, suffix string, values []float32) {
		var shape []uint64
		for _, size := range a.shape {
			shape = append(shape, uint64(size))
		}
		all = append(all, entry{a.name + suffix, safetensors.F32, shape, bytesOf(unsafe.SliceData(values), len(values))})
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
	entries := n.entries()
	var checksum uint32
	for _, e := range entries {
		checksum = crc32.Update(checksum, crc32.IEEETable, e.data)
	}
	views := map[string]safetensors.TensorView{}
	for _, e := range append(entries, entry{checksumName, safetensors.U32, []uint64{1}, bytesOf(&checksum, 1)}) {
		var err error
		if views[e.name], err = safetensors.NewTensorView(e.dtype, e.shape, e.data); err != nil {
			return err
		}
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
		copy(e.data, view.Data())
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
	if !slices.Equal(stored.Data(), bytesOf(&checksum, 1)) {
		return errors.New("the model file is damaged: its checksum does not match")
	}
	return nil
}
