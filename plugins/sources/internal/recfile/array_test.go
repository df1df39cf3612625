package recfile

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestFilesThatNumPyAndSciPyWrote(t *testing.T) {
	rows := func(label string, values ...string) (all []sdk.Segment) {
		for i := range int64(3) {
			if all = append(all, sdk.Segment{Start: 10 * i, Samples: 10}); label != "" {
				all[i].Labels = sdk.Labels{label: values[i]}
			}
		}
		return all
	}
	fromY := map[string]string{"m": "y"}
	for _, c := range []struct {
		file     string
		stated   Stated
		streams  int
		unit     float32
		segments []sdk.Segment
	}{
		{"complex64.npy", Stated{}, 1, 1, nil},
		{"big-endian.npy", Stated{}, 1, 1, nil},
		{"iq-first.npy", Stated{}, 1, 1, nil},
		{"iq-last-fortran.npy", Stated{}, 1, 1, nil},
		{"int16.npy", Stated{}, 1, 32768, nil},
		{"streams.npy", Stated{}, 2, 1, nil},
		{"radioml.npy", Stated{LabelArrays: map[string]string{"m": "names.npy"}}, 1, 1, rows("m", "FM", "QPSK ü", "FM")},
		{"windows-streams.npy", Stated{}, 2, 1, rows("")},
		{"stored.npz", Stated{LabelArrays: fromY}, 1, 1, rows("m", "7", "8", "7")},
		{"packed.npz", Stated{LabelArrays: fromY, Array: "X"}, 1, 1, rows("m", "3", "0", "3")},
		{"plain.mat", Stated{}, 1, 1, nil},
		{"packed.mat", Stated{LabelArrays: fromY, Axes: []Axis{axisTime, axisWindow}}, 1, 1, rows("m", "7", "8", "7")},
		{"int16.wav", Stated{}, 1, 32768, nil},
		{"float.wav", Stated{}, 1, 1, nil},
	} {
		found := list(t, "testdata/"+c.file, c.stated)
		var want []float32
		for n := 4; n < 30; n++ {
			for part := range 2 {
				for s := range c.streams {
					want = append(want, float32((1-2*part)*(n+100*s+part))/c.unit)
				}
			}
		}
		f := found[0]
		faults, err := samplefile.Verify(t.Context(), f.Recording)
		expect(t, c.file, []any{len(found), f.Samples, f.Segments, read(t, f, 4, 26), faults, err}, fmt.Sprint([]any{1, 30, c.segments, want, []string{}, nil}))
	}
}

func TestArraysThatCannotBeRead(t *testing.T) {
	stored := func(name string) string {
		content, err := os.ReadFile("testdata/" + name)
		must(t, err)
		return string(content)
	}
	for _, c := range []struct {
		name, content string
		stated        Stated
		want          string
	}{
		{"a.npy", stored("complex64.npy")[:200], Stated{}, "it has 72 bytes of values, but its header's shape [30]"},
		{"a.npy", stored("names.npy"), Stated{}, "is neither complex nor has an I/Q axis"},
		{"a.npy", strings.Replace(stored("int16.npy"), "(30, 2), }   ", "(15, 2, 2), }", 1), Stated{}, "two axes of length 2"},
		{"a.npy", stored("radioml.npy"), Stated{Axes: []Axis{axisIQ, axisWindow, axisTime}}, "does not fit its `axes`"},
		{"a.npz", stored("stored.npz"), Stated{Array: "x"}, `did you mean "X"?`},
		{"a.mat", stored("packed.mat"), Stated{LabelArrays: map[string]string{"m": "y"}}, "is not one-hot"},
		{"a.mat", stored("plain.mat")[:400], Stated{}, "cut short"},
		{"a.mat", "MATLAB 7.3 MAT-file", Stated{}, "hdf5 source"},
		{"a.wav", strings.Replace(stored("int16.wav"), "\x01\x00\x02\x00", "\x01\x00\x01\x00", 1), Stated{}, "it has 1 channel"},
	} {
		_, err := List(folderOf(t, map[string]string{c.name: c.content}), c.stated)
		expectSaid(t, err, c.name, c.want)
	}
}

func TestAWAVWhoseLengthHasWrapped(t *testing.T) {
	content, err := os.ReadFile("testdata/int16.wav")
	must(t, err)
	path := filepath.Join(folderOf(t, map[string]string{"a.wav": string(content)}), "a.wav")
	must(t, os.Truncate(path, int64(len(content))+1<<32))
	f := list(t, path, Stated{})[0]
	expect(t, "samples, rate and the last", []any{f.Samples, f.SampleRateHz, read(t, f, f.Samples-1, 1)}, fmt.Sprint([]any{1<<30 + 30, 48000, []int{0, 0}}))
	must(t, os.Truncate(path, int64(len(content))-8))
	expectSaid(t, list(t, path, Stated{})[0].Faults, "112 bytes of samples, but its header says 120")
}

func TestMATLABsNarrowedDoubles(t *testing.T) {
	// A complex double of shape 3 x 1, stored big-endian as int16 and as uint8 in a small element.
	variable := bytesOf(binary.BigEndian, []uint32{6, 8, matComplexFlag | mxDouble, 0, 5, 8, 3, 1, 1<<16 | 1, 'x' << 24, 3, 6, 0xffff0002, 0x012c0000, 3<<16 | 2, 0x0405c800})
	content := strings.Repeat(" ", 124) + "\x01\x00MI" + bytesOf(binary.BigEndian, []uint32{miMatrix, uint32(len(variable))}) + variable
	expect(t, "samples", read(t, list(t, folderOf(t, map[string]string{"a.mat": content}), Stated{})[0], 0, 3), "[-1 4 2 5 300 200]")
}
