package recfile

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/sdk"
)

// mostChannels is far above any receiver array, and keeps sizes from overflowing.
const mostChannels = 1 << 16

// ReadSigMF reads the metadata of a data file of size bytes.
func ReadSigMF(path string, size int64) (sigmf.Meta, error) {
	var file struct {
		sigmf.Meta
		Oracle *sigmf.Meta `json:"_metadata"`
	}
	if err := readJSON(path, &file); errors.Is(err, fs.ErrNotExist) {
		return file.Meta, fmt.Errorf("its metadata, %s, is missing; put it beside the samples", filepath.Base(path))
	} else if err != nil {
		return file.Meta, err
	}
	meta := file.Meta
	if file.Oracle != nil {
		// The ORACLE data set nests its metadata, and says cf32 of complex128 samples.
		meta = *file.Oracle
		if len(meta.Annotations) > 0 && size == 16*int64(meta.Annotations[0].Samples) {
			meta.Global.Datatype = "cf64_le"
		}
	}
	return meta, checkPlain(meta)
}

// CutShort fits a radio's metadata to a data file of size bytes, which a killed capture may have left in
// the middle of a sample or just short of a gap. It returns the bytes that hold whole samples.
func CutShort(meta *sigmf.Meta, size int64) int64 {
	frame := 8 * max(1, int64(meta.Global.Channels)) // A radio writes cf32.
	meta.Captures = slices.DeleteFunc(meta.Captures, func(c sigmf.Capture) bool { return int64(c.Start) >= size/frame })
	return size - size%frame
}

// describeSigMF reads a plain pair's metadata. It refuses what it would otherwise misread.
func describeSigMF(path string, size int64) (sdk.Recording, int64, error) {
	meta, err := ReadSigMF(path, size)
	if err != nil {
		return sdk.Recording{}, size, err
	}
	var planned int64
	if radio := meta.Global.Radio; radio != nil {
		planned, size = radio.Samples, CutShort(&meta, size)
	}
	recording := sdk.Recording{
		Format:       meta.Global.Datatype,
		Samples:      planned,
		Streams:      max(1, int(meta.Global.Channels)),
		SampleRateHz: float64(meta.Global.SampleRateHz),
		Labels:       meta.Global.Labels,
		Simulated:    meta.Global.Simulated,
		Segments:     segments(meta),
	}
	if len(meta.Captures) > 0 {
		recording.CenterHz = float64(meta.Captures[0].CenterHz)
	}
	return recording, size, nil
}

func checkPlain(meta sigmf.Meta) error {
	global := meta.Global
	switch {
	case global.Datatype == "":
		return errors.New("its metadata has no core:datatype; add it under `global`")
	case global.Channels < 0 || global.Channels > mostChannels || global.SampleRateHz < 0:
		return errors.New("its metadata gives an impossible core:num_channels or core:sample_rate; mend it")
	case global.Dataset != "" || global.TrailingBytes != 0 ||
		slices.ContainsFunc(meta.Captures, func(c sigmf.Capture) bool { return c.HeaderBytes != 0 }):
		return errors.New("core:dataset, core:header_bytes and core:trailing_bytes are not supported; save the samples alone as a plain SigMF pair")
	}
	return nil
}

// segments returns the segments that rf-exp stored, or else the stretches between retunes and gaps.
// The last may run past the end of the file.
func segments(meta sigmf.Meta) []sdk.Segment {
	var found []sdk.Segment
	for _, a := range meta.Annotations {
		if a.Segment {
			found = append(found, sdk.Segment{Start: int64(a.Start), Samples: int64(a.Samples), Labels: a.Labels})
		}
	}
	if len(found) > 0 || len(meta.Captures) < 2 {
		return found
	}
	for i, capture := range meta.Captures {
		if i > 0 {
			if continues(meta.Captures[i-1], capture) {
				continue
			}
			last := &found[len(found)-1]
			last.Samples = max(0, int64(capture.Start)-last.Start)
		}
		found = append(found, sdk.Segment{Start: int64(capture.Start), Samples: math.MaxInt64})
	}
	return found
}

// continues reports whether the receiver went from one capture to the next without a retune or a gap.
func continues(before, after sigmf.Capture) bool {
	dropped := func(c sigmf.Capture) sigmf.Number {
		if c.GlobalIndex == nil {
			return 0
		}
		return *c.GlobalIndex - c.Start
	}
	return before.CenterHz == after.CenterHz && dropped(before) == dropped(after)
}
