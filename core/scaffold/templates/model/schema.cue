#Config: {
	// How many lags of a window's autocorrelation the network sees.
	lags: *16 | int & >=1

	// The learning rate.
	rate: *1 | number & >0
}
