package nn

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// chunkRows is how many windows a core takes at a time. It fixes the order of the gradients' sums.
const chunkRows = 8

// pass is what all layers share while a batch goes through them.
type pass struct {
	*kernel.Set
	rows     int
	training bool
	targets  []int32
	seed     uint64
	step     uint64 // optimiser steps taken so far
	version  uint64 // changes whenever the weights do, and is never 0
	workers  []*scratch
}

// scratch is one goroutine's working memory. The layers share it, so it stays in that core's cache.
type scratch struct {
	window                        buffer          // one window's z or its gradient
	inputPlanes, outputPlanes, dw buffer          // a convolver's
	ahead                         kernel.Prefetch // the next window

	signal, stage buffer // a transform's rows, and its first stage's
	heats, pooled buffer // an iqBlock's pools
	places        growing[int32]
	pooledWindows [2]buffer // the input and the output of a convBlock in prediction
	terms         growing[kernel.Term]
}

// each cuts 0 to count into chunks of size, and calls work once for each, on all cores. Chunks go to
// whichever core is free, so work must write only to its own chunk's memory.
func (p *pass) each(count, size int, work func(s *scratch, from, to int)) {
	chunks := ceilDiv(count, size)
	cores := min(runtime.GOMAXPROCS(0), chunks)
	for len(p.workers) < cores {
		p.workers = append(p.workers, new(scratch))
	}
	var (
		taken   atomic.Int64
		failure atomic.Value
		group   sync.WaitGroup
	)
	drain := func(s *scratch) {
		defer func() {
			if r := recover(); r != nil {
				failure.Store(fmt.Sprintf("%v\n%s", r, debug.Stack()))
			}
		}()
		for i := int(taken.Add(1)); i <= chunks; i = int(taken.Add(1)) {
			work(s, (i-1)*size, min(i*size, count))
		}
	}
	for _, s := range p.workers[1:cores] {
		group.Go(func() { drain(s) })
	}
	drain(p.workers[0])
	group.Wait()
	if message := failure.Load(); message != nil {
		panic(message) // On the caller's goroutine, where it can be recovered.
	}
}

// eachWindow calls work for each window of the batch, on all cores.
func (p *pass) eachWindow(work func(s *scratch, row int)) {
	p.each(p.rows, chunkRows, func(s *scratch, from, to int) {
		for row := from; row < to; row++ {
			work(s, row)
		}
	})
}

// dropout applies the mask of one window in one layer at this step. Outside training it copies.
func (p *pass) dropout(to, from []float32, rate float32, layer, row int) {
	if !p.training || rate == 0 {
		copy(to, from)
		return
	}
	p.Dropout(to, from, kernel.Mask{Key: p.dropoutKey(layer, row), Rate: rate, Scale: 1 / (1 - rate)})
}

// dropoutKey names the mask of one window in one layer at this step.
func (p *pass) dropoutKey(layer, row int) uint32 {
	return uint32(random.Seed(p.seed, "dropout", int(p.step), layer, row))
}

// product is Gemm on all cores, for a c that is cut into tiles.
func (p *pass) product(c, a, b kernel.Matrix, size kernel.Product) {
	const tileRows, tileDepth, tileColumns = 96, 128, 64
	across := ceilDiv(size.Columns, tileColumns)
	p.each(ceilDiv(size.Rows, tileRows)*across, 1, func(_ *scratch, tile, _ int) {
		i, j := tile/across*tileRows, tile%across*tileColumns
		for k := 0; k < size.Depth; k += tileDepth {
			p.Gemm(c.From(i, j), a.From(i, k), b.From(k, j), kernel.Product{
				Rows: min(tileRows, size.Rows-i), Depth: min(tileDepth, size.Depth-k),
				Columns: min(tileColumns, size.Columns-j), Add: k > 0,
			})
		}
	})
}

// sumRows sets total to the sum of the rows of parts, taken in order.
func (p *pass) sumRows(total, parts []float32) {
	n := len(total)
	p.each(n, 2048, func(_ *scratch, from, to int) {
		p.Gemm(kernel.RowMajor(total[from:], n), ones, kernel.RowMajor(parts[from:], n),
			kernel.Product{Rows: 1, Depth: len(parts) / n, Columns: to - from})
	})
}

// addRows adds one matrix to another. Both must be [kernel.RowMajor].
func (p *pass) addRows(to, from kernel.Matrix, rows, columns int) {
	p.Gemms(rows, kernel.Stack{Matrix: to, Step: to.Row}, kernel.Stack{Matrix: ones}, kernel.Stack{Matrix: from, Step: from.Row},
		kernel.Product{Rows: 1, Depth: 1, Columns: columns, Add: true})
}

var ones = kernel.Matrix{Data: []float32{1}}
