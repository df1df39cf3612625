package sdk

import (
	"strconv"
	"strings"
)

// Shape is the size of one window along each axis, slowest axis first.
//
// Windows leave a source as {samples, 2, streams}: time, then I and Q, then the receiver. With one
// stream that is plain interleaved I/Q. Feature steps keep time first where they have a time axis.
type Shape []int

// Size is the number of values in one window.
func (s Shape) Size() int {
	size := 1
	for _, n := range s {
		size *= n
	}
	return size
}

// String gives the form "1024 x 2 x 1".
func (s Shape) String() string {
	axes := make([]string, len(s))
	for i, n := range s {
		axes[i] = strconv.Itoa(n)
	}
	return strings.Join(axes, " x ")
}

// Phase tells what a batch is for.
type Phase string

// The phases. An augmentation acts in PhaseTrain only.
const (
	PhaseTrain      Phase = "train"
	PhaseValidation Phase = "validation"
	PhaseTest       Phase = "test"
	PhasePredict    Phase = "predict"
)

// Row tells where one window of a batch came from. Its 32-byte layout is part of the protocol.
type Row struct {
	// Offset is the window's first sample in its recording.
	Offset int64
	// Seed names this window's random draws in this epoch.
	Seed uint64
	// SampleRateHz is the rate of the window's samples, or 0 if the recording states none.
	SampleRateHz float64
	// Recording indexes the source's recordings.
	Recording int32
	// Valid counts the leading samples that are real; any after them are zero padding.
	Valid int32
}

// Batch is a run of windows in memory shared with the runner. It is valid only during the call that
// receives it, and must not be written to. The last batch of an epoch may be short.
type Batch struct {
	// Data holds len(Rows) windows of Shape, one after another, and starts on a page boundary.
	Data  []float32
	Shape Shape
	Rows  []Row
	Phase Phase
	// Epoch counts from 0. It is 0 outside training.
	Epoch int
}

// Window returns the values of window i.
func (b Batch) Window(i int) []float32 {
	size := b.Shape.Size()
	return b.Data[i*size : (i+1)*size]
}
