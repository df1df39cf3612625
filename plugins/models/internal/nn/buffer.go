package nn

// buffer is memory that is allocated on first use and then kept.
type buffer struct{ values []float32 }

// sized returns n values, which are whatever the buffer last held unless it had to grow.
func (b *buffer) sized(n int) []float32 {
	if cap(b.values) < n {
		b.values = make([]float32, n)
	}
	b.values = b.values[:n]
	return b.values
}

func (b *buffer) zeroed(n int) []float32 {
	clear(b.sized(n))
	return b.values
}

// part returns the i-th run of size values, or nothing if values ends before it.
func part(values []float32, i, size int) []float32 {
	if i*size >= len(values) {
		return nil
	}
	return values[i*size : (i+1)*size]
}
