#Config: {
	// The recordings, in groups that share a format and labels.
	recordings!: [#Group, ...#Group]
}

#Group: {
	// A file, a folder with all below it, or a glob such as "lte/*.bin".
	// A SigMF pair, or a .bin with a POWDER sidecar, describes itself.
	path!: string & !="" @path()

	// The type of raw samples: "cf32", "cf64", "ci16", "ci8" (HackRF), "cu8" (RTL-SDR), or another
	// SigMF type. It is needed unless a sidecar or the file's ending (".cf32") gives it.
	format?: string

	// The sample rate. It wins over a sidecar's.
	sampleRateHz?: number & >0

	// The number of receivers that interleave, sample by sample, in a raw file. The default is 1.
	streams?: int & >=1 & <=65536

	// What these recordings hold, such as `protocol: "4G"`. These win over a sidecar's labels.
	labels?: [string]: string | int
}
