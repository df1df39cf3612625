#Cellular: {
	// The share of resource blocks that carry data in each millisecond.
	load: *1 | number & >=0 & <=1
	// The share of control channel elements in use.
	controlLoad: *1 | number & >=0 & <=1
	// The constellation of the data.
	modulation: *"64qam" | "16qam" | "qpsk"
}

#LTE: {
	// "empty" sends no data in subframe 5, as 3GPP's reference channels do. The dip in power then marks LTE.
	subframe5: *"filled" | "empty"
}

#NR: {
	// Reference symbols in a slot after the first.
	additionalDMRS: *2 | int & >=0 & <=3
	// CDM groups without data. With 1, data fills every other subcarrier of a reference symbol.
	// With 2, those are empty and the reference is 3 dB stronger.
	cdmGroups: *2 | 1
}
