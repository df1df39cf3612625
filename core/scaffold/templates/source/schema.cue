#Config: {
	// How many recordings of each modulation.
	recordings: *5 | int & >=1 & <=1000

	// The signal's power over the noise's.
	snrDB: *10 | number & >=-40 & <=100
}
