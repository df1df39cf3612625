// Turns all streams of a training window by one random angle.
#Config: {
	// The largest angle, of either sign.
	maxDeg: *180 | number & >=0 & <=180
}
