package nn

// growing is memory that is allocated on first use and then kept.
type growing[T any] struct{ values []T }

type buffer = growing[float32]

// sized returns n values, which are whatever the buffer last held, or zeros if it had to grow.
func (b *growing[T]) sized(n int) []T {
	if cap(b.values) < n {
		b.values = make([]T, n)
		preferHugePages(bytesOf(&b.values[0], n))
	}
	b.values = b.values[:n]
	return b.values
}

func (b *growing[T]) zeroed(n int) []T {
	clear(b.sized(n))
	return b.values
}

// part returns the i-th run of size values, or nothing if values ends too soon.
func part[T any](values []T, i, size int) []T {
	if (i+1)*size > len(values) {
		return nil
	}
	return values[i*size : (i+1)*size]
}

// Sizes in float32 values.
const (
	line       = 16   // a cache line, and the widest vector
	firstLevel = 8192 // what stays in the first-level cache together
)

// oddLines rounds n values up to an odd count of cache lines. Rows so far apart spread over the cache's sets.
func oddLines(n int) int { return (ceilDiv(n, line) | 1) * line }

func ceilDiv(a, b int) int { return (a + b - 1) / b }
func roundUp(a, b int) int { return ceilDiv(a, b) * b }
