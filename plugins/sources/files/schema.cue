#Config: {
	// The recordings, in groups that share a format and labels.
	recordings!: [#Group, ...#Group]
}

#Group: {
	// A file, a folder with all below it, or a glob such as "lte/*.bin".
	// SigMF, .npy, .npz, .mat, .wav, and a .bin with a POWDER sidecar, describe themselves.
	path!: string & !="" @path()

	// The type of raw samples: "cf32", "cf64", "ci16", "ci8" (HackRF), "cu8" (RTL-SDR), or another
	// SigMF type. It is needed unless a sidecar or the file's ending (".cf32") gives it.
	format?: string

	// The sample rate. It wins over a sidecar's.
	sampleRateHz?: number & >0

	// The number of receivers that interleave, sample by sample, in a raw file. The default is 1.
	streams?: int & >=1 & <=65536

	// What these recordings hold, such as `protocol: "4G"`. These win over a table's labels,
	// those over a pattern's, and those over a sidecar's.
	labels?: [string]: string | int

	// Takes labels from the end of each path, as in "{protocol}/{transmitter}_*". A `*` stands for any
	// text within one name, and the file's ending may be left out.
	pattern?: string & !=""

	// A CSV file with a column "file", and one for each label. Label names are taken in lower case.
	table?: string & !="" @path()

	// The label that SigMF's `core:label` gives. Of a recording with such annotations, only the stretches
	// that have one label are used. With false they are not read.
	annotations: *"label" | string & !="" | false

	// The names, or globs, of SigMF recordings whose hash is not checked.
	ignoreHash?: [...string]

	// The array to read from a .npz or .mat file. The default is each that holds I/Q samples.
	array?: string & !=""

	// What each axis of an array runs over. The default is taken from their lengths.
	axes?: [..."window" | "time" | "iq" | "stream"]

	// For each label, the array with a value or a one-hot row for each window, as `modulation: "y"`.
	// It lies in the same file, or is a .npy file beside it.
	labelArrays?: [string]: string
}
