#Config: {
	// How many samples lie between the two that are multiplied.
	lag: *1 | int & >=1
}
