package recfile

import (
	"crypto/sha512"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/internal/samplefile"
)

func pair(t *testing.T, metadata, data string, stated Stated) Found {
	t.Helper()
	return list(t, folderOf(t, map[string]string{"a.sigmf-meta": metadata, "a.sigmf-data": data}), stated)[0]
}

func TestAll28TypesFromAPairAndAnArchive(t *testing.T) {
	for name, c := range map[string]struct {
		values any
		least  float32
	}{
		"f32": {[]float32{0, 0, -0.25, 0.5}, -0.25}, "f64": {[]float64{0, 0, -0.25, 0.5}, -0.25},
		"i32": {[]int32{0, 0, -1, 1 << 30}, -1.0 / (1 << 31)}, "u32": {[]uint32{0, 0, 1<<31 - 1, 3 << 30}, -1.0 / (1 << 31)},
		"i16": {[]int16{0, 0, -1, 1 << 14}, -1.0 / 32768}, "u16": {[]uint16{0, 0, 1<<15 - 1, 3 << 14}, -1.0 / 32768},
		"i8": {[]int8{0, 0, -1, 64}, -1.0 / 128}, "u8": {[]uint8{0, 0, 127, 192}, -1.0 / 128},
	} {
		orders := map[string]binary.ByteOrder{"_le": binary.LittleEndian, "_be": binary.BigEndian}
		if name[1:] == "8" {
			orders = map[string]binary.ByteOrder{"": binary.LittleEndian}
		}
		for suffix, order := range orders {
			for kind, want := range map[string][]float32{"c": {c.least, 0.5}, "r": {c.least, 0, 0.5, 0}} {
				files := map[string]string{"a/a.sigmf-meta": meta(`"core:datatype": "`+kind+name+suffix+`"`, ""), "a/a.sigmf-data": bytesOf(order, c.values)}
				files["b.sigmf"] = tarOf(files)
				found := list(t, folderOf(t, files), Stated{})
				for i := range 2 {
					expect(t, kind+name+suffix, read(t, found[i], int64(len(want)/2), int64(len(want)/2)), fmt.Sprint(want))
				}
			}
		}
	}
}

func TestHeadersAreSkippedInADatasetBesideItsMetadata(t *testing.T) {
	found := list(t, folderOf(t, map[string]string{
		"in/b.dat": "HEAD" + strings.Repeat("\x80\x00", 500) + "HEAD" + "\xc0\x40" + "END",
		"in/a.sigmf-meta": meta(`"core:datatype": "cu8", "core:dataset": "b.dat", "core:trailing_bytes": 3`,
			`, "captures": [{"core:header_bytes": 4}, {"core:sample_start": 500, "core:header_bytes": 4}]`),
	}), Stated{})
	expect(t, "recordings, samples and values", []any{len(found), found[0].Samples, read(t, found[0], 499, 2)}, "[1 501 [0 -1 0.5 -0.5]]")
}

func TestDoublesThatSayCF32(t *testing.T) {
	doubles, singles := make([]float64, 200), make([]float32, 400)
	for i := range singles {
		doubles[i/2], singles[i] = math.Sin(float64(i)), float32(math.Sin(float64(i)))
	}
	metadata := meta(`"core:datatype": "cf32"`, `, "annotations": [{"core:sample_count": 100}]`)
	expectSaid(t, pair(t, metadata, bytesOf(binary.LittleEndian, doubles), Stated{}).Faults, "1600 bytes", "800 bytes", "cf64_le")
	expect(t, "cf32 whose first half is annotated", pair(t, metadata, bytesOf(binary.LittleEndian, singles), Stated{}).Faults, "[]")
	oracle := pair(t, `{"_metadata": `+metadata+`}`, bytesOf(binary.LittleEndian, doubles), Stated{})
	expect(t, "ORACLE", []any{oracle.Faults, read(t, oracle, 99, 1)}, fmt.Sprint([]any{[]string{}, []float32{singles[397], singles[399]}}))
}

func TestAnnotationsAreLabelledSegments(t *testing.T) {
	metadata := meta(`"core:datatype": "ci8"`, `, "captures": [{"core:frequency": 1}, {"core:sample_start": 70, "core:frequency": 2}, {"core:sample_start": 90, "core:frequency": 2}],
		"annotations": [{"core:sample_start": 8E+1, "core:label": "c"}, {"core:sample_start": 0, "core:sample_count": 20, "core:label": "a"},
		{"core:sample_start": 10, "core:sample_count": 30, "core:label": "a"}, {"core:sample_start": 30, "core:sample_count": 45, "core:label": "b"}, {"core:sample_start": 5}]`)
	data := strings.Repeat("x", 200)
	f := pair(t, metadata, data, Stated{Annotations: "m"})
	expect(t, "segments", f.Segments, "[{0 30 m=a} {40 30 m=b} {70 5 m=b} {80 10 m=c}]")
	expectSaid(t, f.Remarks, "overlap with different labels")
	expect(t, "without annotations", pair(t, metadata, data, Stated{}).Segments, "[{0 70 } {70 30 }]")
	expectSaid(t, pair(t, metadata, data[:100], Stated{}).Faults, "starts a capture at sample 90", "annotates 80")
}

func TestAHashCanBeWaivedByName(t *testing.T) {
	metadata := meta(fmt.Sprintf(`"core:datatype": "ci8", "core:sha512": "%x"`, sha512.Sum512([]byte("good"))), "")
	for _, c := range []struct {
		data, waiver string
		faults       int
	}{{"good", "", 0}, {"evil", "b", 1}, {"evil", "a", 0}, {"evil", "a.sigmf-meta", 0}, {"evil", "*", 0}} {
		faults, err := samplefile.Verify(t.Context(), pair(t, metadata, c.data, Stated{IgnoreHash: []string{c.waiver}}).Recording)
		expect(t, fmt.Sprint(c), []any{len(faults), err}, fmt.Sprint([]any{c.faults, nil}))
	}
}

func collection() map[string]string {
	ci8 := meta(`"core:datatype": "ci8"`, "")
	return map[string]string{
		"rx0.sigmf-meta": ci8, "rx0.sigmf-data": "\x00\x00\x40\x20", "rx1.sigmf-meta": meta(`"core:datatype": "cu8"`, ""), "rx1.sigmf-data": "\x00\x00\x40\x20",
		"all.sigmf-collection": fmt.Sprintf(`{"collection": {"core:streams": [{"name": "rx0", "hash": "%x"}, ["rx1", ""]]}}`, sha512.Sum512([]byte(ci8))),
	}
}

func TestACollectionIsOneRecordingOfSeveralStreams(t *testing.T) {
	files := collection()
	for _, files := range []map[string]string{files, {"all.sigmf": tarOf(files)}} {
		found := list(t, folderOf(t, files), Stated{})
		faults, err := samplefile.Verify(t.Context(), found[0].Recording)
		expect(t, "the collection", []any{len(found), read(t, found[0], 1, 1), faults, err}, "[1 [0.5 -0.5 0.25 -0.75] [] <nil>]")
	}
	files["rx1.sigmf-data"] += "xx"
	expectSaid(t, list(t, folderOf(t, files), Stated{})[0].Faults, "rx1 differs from its first recording")
}

func TestALaterCaptureFormatIsRefused(t *testing.T) {
	_, err := List(folderOf(t, map[string]string{"a.sigmf-meta": meta(`"core:datatype": "ci8", "core:extensions": [{"name": "rf_exp", "version": "2.0.0"}]`, "")}), Stated{})
	expectSaid(t, err, "capture format 2.0.0", "upgrade")
}
