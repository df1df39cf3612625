// Delays or advances all streams of a training window by one random number of samples. Zeros fill the gap.
#Config: {
	// The largest shift, of either sign.
	maxSamples: *32 | int & >=0 & <=16777216
}
