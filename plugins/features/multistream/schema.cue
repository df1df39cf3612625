#Config: {
	// How many streams to keep, from the first. The default is all.
	streams?: int & >=1

	// How many samples to keep, from the window's start. The default is all.
	length?: int & >=1
}
