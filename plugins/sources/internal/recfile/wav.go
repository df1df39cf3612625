package recfile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// wavFormat is a WAV file's "fmt " chunk, as far as the extensible form's real tag.
type wavFormat struct {
	Tag, Channels uint16
	RateHz, _     uint32
	_, Bits       uint16
	_             [8]byte
	SubTag        uint16
}

// wavTypes gives the sample type for a format tag (1 is integer, 3 is floating point) and a number of bits.
var wavTypes = map[[2]uint16]string{{1, 8}: "cu8", {1, 16}: "ci16", {1, 24}: "ci24", {1, 32}: "ci32", {3, 32}: "cf32", {3, 64}: "cf64"}

// openWAV describes a RIFF or RF64 file whose two channels are I and Q.
func openWAV(file part) (f Found, err error) {
	var header wavFormat
	var start, size int64
	err = file.read(func(r *io.SectionReader) (err error) {
		header, start, size, err = wavChunks(r)
		return err
	})
	if err != nil {
		return f, fmt.Errorf("it is not a WAV file with samples (%w); copy it again", err)
	}
	if header.Tag == 0xfffe {
		header.Tag = header.SubTag
	}
	format, err := sampleformat.Parse(wavTypes[[2]uint16{header.Tag, header.Bits}])
	if err != nil || header.Channels != 2 {
		return f, fmt.Errorf("it has %s of %d bits in encoding %d; record I and Q as two channels of plain integers or floats", words.Count(int(header.Channels), "channel"), header.Bits, header.Tag)
	}
	const wrap = 1 << 32
	switch rest := file.size - start; {
	case size == 0 || size == wrap-1: // The writer never came back to fill it in.
		size = rest
	case size > rest:
		f.fault("it has %d bytes of samples, but its header says %d; copy it again", rest, size)
		size = rest
	case rest-size >= wrap:
		size += (rest - size) / wrap * wrap
	}
	if f.Samples = size / int64(format.Size()); f.Samples == 0 {
		return f, errors.New("it holds no samples; remove it or copy it again")
	}
	f.Path, f.Format, f.Streams, f.SampleRateHz = file.path, format.String(), 1, float64(header.RateHz)
	f.Layout = &sdk.Layout{Planes: []sdk.Plane{samplefile.Interleaved(format, 1, start)}}
	return f, nil
}

// wavChunks walks to the data chunk, and gives its place and stated size.
func wavChunks(r *io.SectionReader) (header wavFormat, start, size int64, err error) {
	var head [12]byte
	if _, err := r.ReadAt(head[:], 0); err != nil || string(head[8:]) != "WAVE" || string(head[:4]) != "RIFF" && string(head[:4]) != "RF64" {
		return header, 0, 0, errors.New("it has no WAVE header")
	}
	var longSize uint64
	for start = 12; start < r.Size(); start += size + size%2 {
		if _, err := r.ReadAt(head[:8], start); err != nil {
			break
		}
		start, size = start+8, int64(binary.LittleEndian.Uint32(head[4:]))
		var body [26]byte
		_, _ = r.ReadAt(body[:min(size, 26)], start) // What is missing stays 0, and is then refused.
		switch string(head[:4]) {
		case "fmt ":
			_, _ = binary.Decode(body[:], binary.LittleEndian, &header) // It has the struct's size.
		case "ds64":
			longSize = min(binary.LittleEndian.Uint64(body[8:]), math.MaxInt64)
		case "data":
			return header, start, cmp.Or(int64(longSize), size), nil
		case "\x00\x00\x00\x00":
			return header, 0, 0, errors.New("it has a chunk with no name")
		}
	}
	return header, 0, 0, errors.New("it has no data chunk")
}
