package sdk

// Layout says where a recording's samples lie in files that hold more than bare interleaved samples.
// The runner maps those too.
type Layout struct {
	// Planes together give each value once. Q is 0 where none gives it.
	Planes []Plane
	// RowSamples is the length of each row, if the recording is an array's rows laid end to end.
	RowSamples int64 `json:",omitempty"`
}

// Plane is a regular grid of samples in one file. Sample t of a row lies, for the plane's stream s, at byte
//
//	Offset + row*RowStride + t*SampleStride + s*StreamStride + the bytes skipped so far
type Plane struct {
	// File is relative to the folder of the recording's Path. Empty means Path itself.
	File string `json:",omitempty"`
	// Packed, if set, is the part of the file that unpacks to the bytes which the plane describes.
	Packed Packed `json:",omitzero"`
	// Format is a SigMF type. A complex one gives I and Q. A real one gives I, or Q if Quadrature is set.
	Format     string
	Quadrature bool `json:",omitempty"`
	// Unscaled takes integers as they are, where they would be brought within 1.
	Unscaled bool `json:",omitempty"`
	// The plane holds Streams of the recording's streams, from FirstStream on.
	FirstStream, Streams int

	Offset, RowStride, SampleStride, StreamStride int64
	// Skips are in order.
	Skips []Skip `json:",omitempty"`
}

// Skip says that from one sample on, all lie Bytes further into the file than the strides alone would say.
type Skip struct{ Sample, Bytes int64 }

// Packed is a compressed stretch of a file.
type Packed struct {
	// Offset and Bytes place it. Size is its length when unpacked.
	Offset, Bytes, Size int64
	// Zlib marks a stream that carries its own checksum. Any other is bare deflate, with this CRC32.
	Zlib  bool
	CRC32 uint32
}

// Checksum is what a recording's metadata says of a stretch of a file. The runner checks it before training.
type Checksum struct {
	// File is as in a [Plane].
	File          string
	Offset, Bytes int64
	// Algorithm is "sha512" or "crc32", and Sum is hexadecimal.
	Algorithm, Sum string
	// WayOut tells the user what to do if it does not hold.
	WayOut string
}
