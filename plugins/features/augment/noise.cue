// Adds white noise to a training window, at a random level below each stream's own power.
#Config: {
	// The least ratio of the window's power to the added noise.
	minSnrDB: *5 | number & >=-100 & <=200
	// The greatest ratio.
	maxSnrDB: *30 | number & >=-100 & <=200
}
