// Scales all streams of a training window by one random gain. A `normalize` after it undoes that.
#Config: {
	// The largest gain, of either sign.
	maxDB: *6 | number & >=0 & <=100
}
