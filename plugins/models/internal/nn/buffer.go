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

// after returns the run that follows the i-th, or nothing if that is the last.
func after(values []float32, i, size int) []float32 {
	return values[min(len(values), (i+1)*size):min(len(values), (i+2)*size)]
}

// part returns the i-th run of size values.
func part(values []float32, i, size int) []float32 { return values[i*size : (i+1)*size] }
