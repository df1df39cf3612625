package nn

import "runtime"

// multiplyAddsPerSecond is about what one core of a recent server reaches in these networks, by kernel path.
// NEON's figure is a guess from its vector width.
var multiplyAddsPerSecond = map[string]float64{"avx512": 80e9, "avx2": 45e9, "neon": 15e9, "go": 2e9}

// secondsPerWindow guesses the time to train on one window, in batches of the given size.
func (n *network) secondsPerWindow(batch int) float64 {
	const (
		perValue    = 100   // multiply-adds' worth of memory traffic that each trained value costs a step
		stepSeconds = 50e-6 // for each layer: the graph, and waking the cores
	)
	var perWindow, perStep float64
	for _, l := range n.layers {
		perWindow += float64(l.cost())
	}
	for _, p := range n.parameters {
		perStep += perValue * float64(p.shape.Size())
	}
	batch = max(batch, 1)
	speed := multiplyAddsPerSecond[n.pass.Name] * float64(min(runtime.GOMAXPROCS(0), ceilDiv(batch, chunkRows)))
	return perWindow/speed + (perStep/speed+stepSeconds*float64(len(n.layers)))/float64(batch)
}

// savedBytes is the size of a checkpoint, to within its header's.
func (n *network) savedBytes() int64 {
	const perEntry = 80
	var size int64
	for _, e := range n.entries() {
		count := e.dtype.Size()
		for _, length := range e.shape {
			count *= length
		}
		size += perEntry + int64(count)
	}
	return size
}
