package kernel

// Prefetch is memory that will soon be needed. A Gemm that is given it asks for one cache line at each
// turn of its inner loop, so that the wait for main memory passes during arithmetic. It changes no result.
type Prefetch struct {
	queue [5][]float32
	next  int
}

const lineBytes = 64

// Want replaces what is to be fetched by up to five slices, the most urgent first.
func (p *Prefetch) Want(slices ...[]float32) {
	*p = Prefetch{}
	copy(p.queue[:], slices)
}

var idle float32

// take returns the address and the step in bytes for the next turns of an inner loop.
func (p *Prefetch) take(turns int) (ahead *float32, step int) {
	for ; p != nil && p.next < len(p.queue); p.next++ {
		if wanted := p.queue[p.next]; len(wanted) > 0 {
			step = min(lineBytes, 4*len(wanted)/turns+1)
			p.queue[p.next] = wanted[min(len(wanted), (turns*step+3)/4):]
			return &wanted[0], step
		}
	}
	return &idle, 0
}
