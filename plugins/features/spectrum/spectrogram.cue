// Gives frames x bins x streams, on the scale of `spectrum`, against the mean of the whole window.
#Config: {
	// The length of a frame, a power of two.
	bins: *64 | int & >=2 & <=16777216
	// The samples from one frame to the next. The default is half a frame.
	hop?: int & >=1
	// "none" resolves finer detail, and "hann" leaks less.
	taper: *"hann" | "none"
	// Whether each stream's mean, and with it a receiver's DC offset, is taken out first.
	removeDC: *true | bool
}
