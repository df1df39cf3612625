// Correlates each stream with itself some samples later, which shows a cyclic prefix or a comb of pilots.
// It gives steps x lags x parts x streams: the coefficient's size, from 0 to 1, then its real and imaginary
// parts. Each stream's DC offset is taken out first. A lag that does not fit a window gives zeros.
#Config: {
	// The delays, in samples. A prefix shows at the length of the OFDM transform.
	lags: *[16, 32, 64] | [int & >=1, ...int & >=1]
	// The number of products in each sum, such as the length of a prefix. The default is all that the window has.
	span?: int & >=1
	// The span slides over the window. Each of so many equal steps of its way gives its strongest correlation.
	steps: *1 | int & >=1 & <=16777216
	// The length of a symbol, which need not be whole. The products of all symbols are then added place by
	// place, and the span slides over one period. That sums the prefixes, and leaves out the rest.
	period?: number & >=1 & <=16777216
	// The cyclic frequency, in cycles a sample, such as 1/548 for a symbol of 548 samples.
	cycle: *0 | number & >=-0.5 & <=0.5
	// Gives a coefficient the size 1 if it is larger than this, and else 0. That keeps its angle and hides the
	// SNR, which a model could take for a fingerprint.
	threshold?: number & >=0 & <1
	// Whether to give the real and imaginary parts. Their angle is the carrier offset times the lag.
	phase: *true | bool
}
