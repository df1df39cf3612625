package sdk

import (
	"fmt"
	"sync"
	"syscall"

	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// sharedMemory maps the runner's buffers as calls name them, and keeps them mapped.
type sharedMemory struct {
	mutex  sync.Mutex
	blocks map[int64][]byte // by offset
}

// view gives a buffer's values, and nil for none. A block that cannot be mapped is out of memory, and
// panics as that does.
func view[T any](m *sharedMemory, buffer *pb.Buffer) []T {
	if buffer.GetCapacity() == 0 {
		return nil
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	block, ok := m.blocks[buffer.Offset]
	if !ok {
		var err error
		block, err = syscall.Mmap(pb.SharedMemoryFD, buffer.Offset, int(buffer.Capacity), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
		if err != nil {
			panic(fmt.Sprintf("mapping %d bytes of shared memory: %v", buffer.Capacity, err))
		}
		if m.blocks == nil {
			m.blocks = map[int64][]byte{}
		}
		m.blocks[buffer.Offset] = block
	}
	return pb.Values[T](block[:buffer.Used])
}

func (m *sharedMemory) batch(batch *pb.Batch) Batch {
	return Batch{
		Data:  view[float32](m, batch.Data),
		Shape: batch.Shape.Ints(),
		Rows:  view[Row](m, batch.Rows),
		Phase: Phase(batch.Phase),
		Epoch: int(batch.Epoch),
	}
}
