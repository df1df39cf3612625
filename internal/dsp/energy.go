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

// Power is the mean of I² + Q² over samples of the shape {samples, 2, streams}, without each stream's DC offset.
func Power(samples []float32, streams int) float64 {
	width, sum := 2*streams, 0.0
	count := float64(len(samples) / width)
	for stream := range streams {
		// Measuring from the first sample makes a constant's power exactly 0.
		firstI, firstQ := float64(samples[stream]), float64(samples[streams+stream])
		var sumI, sumQ, energy float64
		for n := stream; n+streams < len(samples); n += width {
			i, q := float64(samples[n])-firstI, float64(samples[n+streams])-firstQ
			sumI, sumQ, energy = sumI+i, sumQ+q, energy+(i*i+q*q)
		}
		sum += energy - (sumI*sumI+sumQ*sumQ)/count
	}
	return sum / count / float64(streams)
}
