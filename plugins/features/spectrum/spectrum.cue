// Gives bins x streams: the common logarithm of each bin's power over the mean, down to -4, with 0 Hz in
// the middle.
#Config: {
	// The length of the transform, a power of two. A longer window is averaged over frames that overlap
	// by half. The default is the least that holds the window.
	bins?: int & >=2 & <=16777216
	// "none" resolves finer detail, and "hann" leaks less.
	taper: *"hann" | "none"
	// Whether each stream's mean, and with it a receiver's DC offset, is taken out first.
	removeDC: *true | bool
	// Takes from each bin the mean of those within so many of it. That removes the channel's response,
	// and leaves empty subcarriers, tones and edges.
	flatten: *0 | int & >=0 & <=4096
	// The bins to give, counted from 0 Hz. The default is all.
	keep?: [...{
		// The first bin of a range.
		from!: int
		// Its last bin.
		to!: int
	}]
}
