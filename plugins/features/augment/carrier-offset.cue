// Shifts all streams of a training window by one random frequency. A wide range erases a transmitter's
// clock error, which is often its clearest fingerprint.
#Config: {
	// The largest shift, of either sign.
	maxHz: *1000 | number & >=0
}
