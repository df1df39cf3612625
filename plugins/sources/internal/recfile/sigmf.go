package recfile

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// metadata is a .sigmf-meta file.
type metadata struct {
	sigmf.Meta
	// captures is that array as it was written.
	captures json.RawMessage
	// oracle marks ORACLE's form, which nests the object under "_metadata".
	oracle bool
}

func readMetadata(p part) (metadata, error) {
	var file struct {
		sigmf.Meta
		Oracle *sigmf.Meta `json:"_metadata"`
	}
	var raw struct{ Captures json.RawMessage }
	if err := p.decode(&file, &raw); err != nil {
		return metadata{}, err
	}
	m := metadata{Meta: *cmp.Or(file.Oracle, &file.Meta), captures: raw.Captures, oracle: file.Oracle != nil}
	sane := func(counts ...sigmf.Number) bool {
		return !slices.ContainsFunc(counts, func(n sigmf.Number) bool { return n < 0 || n > 1<<48 || n != sigmf.Number(int64(n)) })
	}
	switch global := m.Global; {
	case global.Datatype == "":
		return m, errors.New("its metadata has no core:datatype; add it under `global`")
	case !sane(global.Channels, global.TrailingBytes, global.Offset) || global.Channels > mostChannels || global.SampleRateHz < 0:
		return m, errors.New("its metadata gives an impossible core:num_channels, core:sample_rate, core:offset or core:trailing_bytes; mend it")
	case slices.ContainsFunc(m.Captures, func(c sigmf.Capture) bool { return !sane(c.Start, c.HeaderBytes) }) ||
		slices.ContainsFunc(m.Annotations, func(a sigmf.Annotation) bool { return !sane(a.Start, a.Samples) }):
		return m, errors.New("its metadata has a core:sample_start, core:sample_count or core:header_bytes that is no count; mend it")
	}
	m.rebase()
	slices.SortStableFunc(m.Captures, func(a, b sigmf.Capture) int { return cmp.Compare(a.Start, b.Start) })
	return m, m.Global.CheckVersion()
}

// rebase counts indices from the file's first sample, where they count from core:offset.
func (m *metadata) rebase() {
	offset := m.Global.Offset
	if offset == 0 || slices.ContainsFunc(m.Captures, func(c sigmf.Capture) bool { return c.Start < offset }) ||
		slices.ContainsFunc(m.Annotations, func(a sigmf.Annotation) bool { return a.Start < offset }) {
		return
	}
	for i := range m.Captures {
		m.Captures[i].Start -= offset
	}
	for i := range m.Annotations {
		m.Annotations[i].Start -= offset
	}
	m.captures, _ = json.Marshal(m.Captures) // They came from JSON.
}

// ReadSigMF reads a metadata file.
func ReadSigMF(path string) (sigmf.Meta, error) {
	file, err := onDisk(path)
	if err != nil {
		return sigmf.Meta{}, fmt.Errorf("its metadata, %s, is missing; put it beside the samples", filepath.Base(path))
	}
	m, err := readMetadata(file)
	return m.Meta, err
}

// CutShort fits a radio's metadata to a data file of size bytes, which a killed capture may have left in
// the middle of a sample or just short of a gap. It returns the bytes that hold whole samples.
func CutShort(meta *sigmf.Meta, size int64) int64 {
	frame := 8 * max(1, int64(meta.Global.Channels)) // A radio writes cf32.
	meta.Captures = slices.DeleteFunc(meta.Captures, func(c sigmf.Capture) bool { return int64(c.Start) >= size/frame })
	return size - size%frame
}

// openPair describes the recording of one metadata file.
func openPair(find shelf, sidecar part, stated Stated) (Found, error) {
	m, err := readMetadata(sidecar)
	if err != nil {
		return Found{}, err
	}
	format, err := sampleformat.Parse(m.Global.Datatype)
	if err != nil {
		return Found{}, err
	}
	f := Found{
		Path: sidecar.path, Member: sidecar.member, Format: format.String(), Streams: max(1, int(m.Global.Channels)),
		SampleRateHz: float64(m.Global.SampleRateHz), Labels: m.Global.Labels, Simulated: m.Global.Simulated, Captures: m.captures}
	if len(m.Captures) > 0 {
		f.CenterHz = float64(m.Captures[0].CenterHz)
	}
	name := stem(sidecar.name()) + sigmf.DataSuffix
	if dataset := m.Global.Dataset; dataset != "" {
		if filepath.Base(dataset) != dataset {
			return f, fmt.Errorf("its core:dataset, %q, is not the bare name of a file beside it; mend it", dataset)
		}
		name = filepath.Join(filepath.Dir(name), dataset)
	}
	data, err := find(name)
	if errors.Is(err, fs.ErrNotExist) {
		f.fault("it is metadata with no data file, as %s does not exist; put the samples beside it", filepath.Base(name))
		return f, nil
	} else if err != nil {
		return f, err
	}
	if f.Path, f.Member = data.path, data.member; data.member == "" {
		f.Sidecars = []string{sidecar.path}
	}
	if err := f.measure(&m, data, format); err != nil {
		return f, err
	}
	f.segment(m.Meta, string(stated.Annotations))
	if waived := func(waiver string) bool { return waives(waiver, name) }; m.Global.SHA512 != "" && !slices.ContainsFunc(stated.IgnoreHash, waived) {
		f.Checksums = []sdk.Checksum{{Offset: data.offset, Bytes: data.size, Algorithm: "sha512", Sum: m.Global.SHA512,
			WayOut: fmt.Sprintf("copy it again or, if you changed it on purpose, add `ignoreHash: [%q]` beside its `path` in the spec", filepath.Base(stem(name)))}}
	}
	return f, nil
}

// waives reports whether a name or glob of `ignoreHash` covers a file, with any of SigMF's endings or none.
func waives(waiver, file string) bool {
	if strings.HasPrefix(ending(waiver), ".sigmf") {
		waiver = stem(waiver)
	}
	return slices.ContainsFunc([]string{filepath.Base(file), stem(filepath.Base(file))}, func(name string) bool {
		matches, _ := filepath.Match(filepath.Base(waiver), name)
		return matches || filepath.Base(waiver) == name
	})
}

// measure counts the samples of a data file, and says where they lie.
func (f *Found) measure(m *metadata, data part, format sampleformat.Format) error {
	size := data.size - int64(m.Global.TrailingBytes)
	if m.Global.Radio != nil {
		size = CutShort(&m.Meta, size)
	}
	var annotated, headers int64
	for _, a := range m.Annotations {
		annotated = max(annotated, int64(a.Start+a.Samples))
	}
	if f.Format == "cf32_le" && size == 16*annotated*int64(f.Streams) {
		if m.oracle {
			f.Format = "cf64_le"
			format, _ = sampleformat.Parse(f.Format)
		} else if holdsDoubles(data) {
			f.fault("%s", SizeFault(size, annotated*int64(f.Streams), format))
		}
	}
	plane := samplefile.Interleaved(format, f.Streams, data.offset)
	for _, c := range m.Captures {
		if c.HeaderBytes > 0 && headers <= size {
			headers += int64(c.HeaderBytes)
			plane.Skips = append(plane.Skips, sdk.Skip{Sample: int64(c.Start), Bytes: headers})
		}
	}
	if size -= headers; size < plane.SampleStride {
		return errors.New("its data file is empty, apart from any headers; remove it or copy it again")
	}
	if f.Samples = size / plane.SampleStride; size%plane.SampleStride != 0 {
		f.fault("%s", partSample(size, plane.SampleStride, f.Format))
	}
	if data.member != "" || headers > 0 || m.Global.TrailingBytes > 0 {
		f.Layout = &sdk.Layout{Planes: []sdk.Plane{plane}}
	}
	if last := len(m.Captures) - 1; last >= 0 && int64(m.Captures[last].Start) >= f.Samples {
		f.fault("its metadata starts a capture at sample %d, but it has only %d; check that the file was copied whole", int64(m.Captures[last].Start), f.Samples)
	}
	if radio := m.Global.Radio; radio != nil && radio.Samples != 0 && radio.Samples != f.Samples {
		f.remark("has %s, though its metadata says %d", words.Count(f.Samples, "sample"), radio.Samples)
	} else if annotated > f.Samples {
		f.fault("it has %d samples (%d bytes), but its metadata annotates %d (%d bytes); check that the file was copied whole, and core:datatype",
			f.Samples, size, annotated, annotated*plane.SampleStride)
	}
	return nil
}

// holdsDoubles reports whether a file's first values are unlike cf32. A double's low half, which would be
// taken for I, is zero or of any size at all.
func holdsDoubles(data part) bool {
	var values [1024]float32
	head := values[:min(len(values), int(data.size/4))]
	_ = data.read(func(r *io.SectionReader) error { return binary.Read(r, binary.LittleEndian, head) }) // Zeros count as doubles.
	plausible, nonzero := 0, 0
	for i := 0; i < len(head); i += 2 {
		if size := math.Abs(float64(head[i])); size > 1e-12 && size < 1e9 {
			plausible++
		}
		if head[i] != 0 {
			nonzero++
		}
	}
	return 4*plausible <= 3*nonzero
}
