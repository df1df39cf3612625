package sdk

import "context"

// Source describes recordings. It should not read samples to do so: the runner maps plain files itself.
type Source interface {
	// Open is called once before any work starts, also by `vet`, so keep it quick.
	// On cancellation, return the context's error.
	Open(ctx context.Context, req OpenRequest) (Collection, error)
}

// OpenRequest asks a source for its recordings.
type OpenRequest struct {
	Config Config
	// Seed is the spec's seed, for a source that draws random numbers.
	Seed uint64
	// Dir is the absolute path of the folder in which a [Recorder] keeps this study's recordings.
	// It need not exist yet.
	Dir string
}

// Collection is what a source found.
type Collection struct {
	// Recordings come in the same order on every call.
	Recordings []Recording
	// Reader serves the samples if the recordings have no Path. Either all have one, or none.
	Reader Reader
	// Name is that of the published data set that these recordings belong to, if any.
	Name string
	// Missing tells, a phrase each, what keeps them from being that whole data set.
	Missing []string
	// Notes are sentences for the user, such as on files that were passed over.
	Notes []string
	// Pending says that some of the recordings are only planned. The runner checks the study against
	// them, has the source's [Recorder] make them, and opens the source again.
	Pending bool
}

// Recording is one run of samples from one or more synchronised receivers.
type Recording struct {
	// Name is unique in its collection, and stays the same when the data moves: no absolute path.
	Name string
	// Path is the absolute path of a plain file of samples, or empty if the collection's Reader serves them.
	Path string
	// Member tells the recordings of one file apart, such as those of an archive.
	Member string
	// Format is the SigMF type of the file's samples, such as "cf32_le". Streams interleave sample by sample.
	Format string
	// Layout is nil for a file of nothing but samples.
	Layout *Layout
	// Samples counts the samples of one stream.
	Samples int64
	Streams int
	// SampleRateHz and CenterHz are 0 where unknown.
	SampleRateHz float64
	CenterHz     float64
	Labels       Labels
	// Segments are the stretches that windows may come from, in order and without overlap. No window
	// crosses from one to the next. None means the whole recording.
	Segments []Segment
	// Simulated marks samples that no radio received. The mark follows them into every output.
	Simulated bool
	// Continuous promises that it holds no idle air, which spares the runner a search for any.
	Continuous bool
	Checksums  []Checksum
	// Sidecars are the absolute paths of the files that describe it. A package with recordings takes them along.
	Sidecars []string
	// Captures is the `captures` array of SigMF metadata, as JSON. A monitor takes times and retunes from it.
	Captures []byte
	// Faults are phrases on how the file contradicts its metadata. Only `inspect` takes a recording that has
	// any, and such a one may have no samples.
	Faults []string
}

// Where gives the path and any member, as in "set.npz:X".
func (r Recording) Where() string {
	if r.Member == "" {
		return r.Path
	}
	return r.Path + ":" + r.Member
}

// Segment is an unbroken stretch of a recording.
type Segment struct {
	Start, Samples int64
	// Labels add to the recording's, and win over them.
	Labels Labels
}

// Reader serves samples that lie at no byte offset: compressed, or made on demand.
type Reader interface {
	// Read fills req.Out. A sample's value must depend only on the configuration, the seed, its
	// recording and its index, however reads are cut. Calls may overlap in time.
	Read(ctx context.Context, req ReadRequest) error
}

// ReadRequest asks for several spans of samples at once.
type ReadRequest struct {
	Spans []Span
	// Out takes the spans one after another, each with the shape {Samples, 2, streams}.
	Out []float32
}

// Span is a stretch inside one recording. Its 16-byte layout is part of the protocol.
type Span struct {
	Offset    int64
	Recording int32
	Samples   int32
}
