// Finds an OFDM symbol by its cyclic prefix, takes out its carrier offset, and gives it as I/Q. The `spectrum`
// of that has one subcarrier in each bin. An offset is known only within half a subcarrier.
#Config: {
	// The length of the OFDM transform, in samples: 512 for LTE and NR at 7.68 MS/s.
	size: *64 | int & >=2
	// The length of the prefix: 36 for those.
	prefix: *16 | int & >=1
}
