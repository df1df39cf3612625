package host

import (
	"errors"
	"fmt"
	"math/bits"
	"os"
	"sync"
	"unsafe"

	"github.com/edsrzf/mmap-go"

	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// arena cuts one nameless file into blocks whose sizes are powers of two. Blocks are used again and
// never moved, so plugins map each once. Only the pages that are touched take memory.
type arena struct {
	file *os.File

	mutex sync.Mutex
	size  int64
	all   []block
	free  map[int][]block // by size
}

type block struct {
	offset int64
	memory mmap.MMap
}

func newArena() (*arena, error) {
	file, err := namelessFile()
	return &arena{file: file, free: map[int][]block{}}, err
}

func (a *arena) take(bytes int) (block, error) {
	size := 1 << bits.Len(uint(max(bytes, os.Getpagesize())-1))
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if free := a.free[size]; len(free) > 0 {
		a.free[size] = free[:len(free)-1]
		return free[len(free)-1], nil
	}
	if err := a.file.Truncate(a.size + int64(size)); err != nil {
		return block{}, err
	}
	memory, err := mmap.MapRegion(a.file, size, mmap.RDWR, 0, a.size)
	if err != nil {
		return block{}, err
	}
	taken := block{offset: a.size, memory: memory}
	a.size += int64(size)
	a.all = append(a.all, taken)
	return taken, nil
}

func (a *arena) close() error {
	err := a.file.Close()
	for _, b := range a.all {
		err = errors.Join(err, b.memory.Unmap())
	}
	return err
}

// Buffer is a slice that plugins can see.
type Buffer[T any] struct {
	Values []T
	block  block
}

// Scope hands out buffers that are all freed together. It serves one goroutine.
type Scope struct {
	arena  *arena
	blocks []block
	err    error
}

// NewScope returns an empty scope.
func (h *Host) NewScope() *Scope { return &Scope{arena: h.memory} }

// Alloc returns a buffer of n values with any contents. Check the scope's Err before using it.
func Alloc[T any](s *Scope, n int) Buffer[T] {
	var value T
	bytes := n * int(unsafe.Sizeof(value))
	taken, err := s.arena.take(bytes)
	if err != nil {
		s.err = fmt.Errorf("getting %d bytes of shared memory: %w", bytes, err)
		return Buffer[T]{}
	}
	s.blocks = append(s.blocks, taken)
	return Buffer[T]{Values: pb.Values[T](taken.memory[:bytes]), block: taken}
}

// Err tells whether any Alloc failed.
func (s *Scope) Err() error { return s.err }

// Free gives the scope's buffers back. No plugin may still be at work on them.
func (s *Scope) Free() {
	s.arena.mutex.Lock()
	defer s.arena.mutex.Unlock()
	for _, b := range s.blocks {
		s.arena.free[len(b.memory)] = append(s.arena.free[len(b.memory)], b)
	}
	s.blocks = nil
}

// First returns the buffer cut to its first n values.
func (b Buffer[T]) First(n int) Buffer[T] {
	b.Values = b.Values[:n]
	return b
}

func (b Buffer[T]) wire() *pb.Buffer {
	var value T
	return &pb.Buffer{Offset: b.block.offset, Capacity: int64(len(b.block.memory)), Used: int64(len(b.Values)) * int64(unsafe.Sizeof(value))}
}
