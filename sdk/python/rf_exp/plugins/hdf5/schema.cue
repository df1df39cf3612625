// No window spans two rows. The rows that have the same labels are cut, in the file's order, into ten
// recordings, which have the label `part` from 0 to 9. `split: by: "part"` gives each set the same mix.
#Config: {
	// The arrays of samples.
	arrays!: [#Array, ...#Array]

	// Keeps only the rows whose label has one of these values, as `snr: [10, 20]`.
	where: [string]: [#Value, ...#Value]

	// Whether the samples were simulated. The file does not tell, and every output says so.
	simulated!: bool
}

#Array: {
	// The HDF5 file.
	path!: string & !="" @path()

	// The dataset with the samples. Signed integers are scaled to lie within 1.
	dataset: *"X" | string

	// The dataset's axes, in order. Complex samples have no "iq". Without "row" it is one recording.
	axes: *["row", "time", "iq"] | [...("row" | "time" | "iq" | "stream")]

	// The sample rate, if it is known.
	sampleRateHz?: number & >0

	// Each label is one value for all rows, or a dataset with a value for each.
	labels!: [string]: #Value | #Column
}

#Column: {
	// The dataset. It has a number or a text for each row, or is one-hot, as rows x classes.
	dataset!: string

	// The names of the values 0, 1, 2 and so on.
	names?: [...string]
}

#Value: string | number
