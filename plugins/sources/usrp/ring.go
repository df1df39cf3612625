package usrp

// The causes of a gap, as recordings store them.
const (
	gapOverflow    = "overflow"
	gapLostPacket  = "lost packet"
	gapRestart     = "restart"
	gapSlowReader  = "slow disk"
	gapInterrupted = "interruption"
)

// block holds the samples of one read from the radio.
type block struct {
	// streams holds the samples, of which those from `from` to `to` are yet to be used.
	streams  [][]complex64
	from, to int
	// index is that of the sample at `from`.
	index int64
	// gap is why the radio lost samples just before this block, if it did.
	gap string
}

func (b *block) length() int { return b.to - b.from }

// copyTo fills out, as {samples, 2, streams}, with as many samples as there are or fit, and counts them.
func (b *block) copyTo(out []float32) int {
	streams := len(b.streams)
	n := min(b.length(), len(out)/(2*streams))
	for s, samples := range b.streams {
		at := s
		for _, x := range samples[b.from : b.from+n] {
			out[at], out[at+streams] = real(x), imag(x)
			at += 2 * streams
		}
	}
	return n
}

// ring passes a fixed set of blocks from a pump to its reader, and back.
type ring struct{ spare, filled chan *block }

func newRing(streams int, rateHz, spanSeconds float64) *ring {
	const blockSeconds, fewestBlocks = 0.005, 8
	length := min(max(int(blockSeconds*rateHz), 256), 1<<16)
	count := max(int(spanSeconds*rateHz)/length, fewestBlocks)
	r := &ring{spare: make(chan *block, count), filled: make(chan *block, count)}
	for range count {
		b := &block{streams: make([][]complex64, streams)}
		for s := range b.streams {
			b.streams[s] = make([]complex64, length)
		}
		r.spare <- b
	}
	return r
}

// take never keeps the radio waiting. If the ring is full it drops all that is unread, so that a slow
// reader gets a few long runs, and not many short ones.
func (r *ring) take() *block {
	if len(r.spare) == 0 {
		for dropping := true; dropping; {
			select {
			case b := <-r.filled:
				r.spare <- b
			default:
				dropping = false
			}
		}
	}
	return <-r.spare
}
