package dsp

// Energy is the sum of I² + Q² over samples. It adds in float64, and always in the same order.
func Energy(iq []float32) float64 {
	var even, odd float64
	for i := 0; i+1 < len(iq); i += 2 {
		even += float64(iq[i]) * float64(iq[i])
		odd += float64(iq[i+1]) * float64(iq[i+1])
	}
	return even + odd
}
