package recfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// parsers gives sound files for each parser, by the name that they go under.
func parsers(t testing.TB) map[string][]string {
	all := map[string][]string{
		"a.sigmf-meta": {meta(`"core:datatype": "ci8", "core:num_channels": 2, "core:trailing_bytes": 2, "core:offset": 0`,
			`, "captures": [{"core:header_bytes": 2}, {"core:sample_start": 9, "core:global_index": 20}],
			"annotations": [{"core:sample_start": 1, "core:label": "a"}, {"core:sample_start": 5, "core:sample_count": 9, "core:label": "b"}]`)},
		"a.sigmf":    {tarOf(collection())},
		"a.json":     {`{"global": {"core:datatype": "cf32", "core:sample_rate": "5"}, "captures": {"core:day": "1"}, "annotations": {"core:sample_count": "10"}}`},
		"labels.csv": {"Title\nfile;site\n\"a\";b\n"},
	}
	paths, _ := filepath.Glob("testdata/*.[nmw]??")
	for _, path := range paths {
		content, err := os.ReadFile(path)
		must(t, err)
		all["a"+filepath.Ext(path)] = append(all["a"+filepath.Ext(path)], string(content))
	}
	return all
}

// checkParser demands that a file is refused by name, or else gives recordings that can be read from end to end.
func checkParser(t *testing.T, folder, name string, content []byte) {
	path, stated := filepath.Join(folder, name), Stated{Annotations: "label"}
	must(t, os.WriteFile(path, content, 0o644))
	if name == "labels.csv" {
		stated.Table = path
	} else if len(content)%2 == 1 {
		stated.LabelArrays = map[string]string{"m": "y"}
	}
	if hasEnding(name, textEndings) {
		path = filepath.Join(folder, "a.bin")
		stated.Format = "cf32"
	}
	listing, err := List(path, stated)
	if err != nil {
		expectSaid(t, err, folder)
		return
	}
	for _, f := range listing.Found {
		end := int64(0)
		for _, s := range f.Segments {
			if s.Start < end || s.Samples < 1 || s.Start+s.Samples > f.Samples {
				t.Fatalf("the segments %v do not fit %d samples", f.Segments, f.Samples)
			}
			end = s.Start + s.Samples
		}
		if len(f.Faults) > 0 {
			continue
		}
		reader, err := samplefile.New(f.Recording)
		must(t, err)
		for _, at := range []int64{0, f.Samples - 1} {
			// Only unpacking shows that compressed samples are damaged.
			if err := reader.Read(t.Context(), at, make([]float32, 2*f.Streams)); err != nil {
				expectSaid(t, err, "is damaged")
			}
		}
		reader.Unmap()
	}
}

func parserFolder(t testing.TB) string {
	return folderOf(t, map[string]string{"a.sigmf-data": strings.Repeat("x", 84), "a.bin": strings.Repeat("x", 80)})
}

func TestDamagedFilesAreRefusedOrReadable(t *testing.T) {
	for name, sound := range parsers(t) {
		draw, folder := random.New(1, name), parserFolder(t)
		for range 400 {
			content := []byte(sound[draw.IntN(len(sound))])
			for range 1 + draw.IntN(3) {
				content[draw.IntN(len(content))] = []byte{0, 0xff, '9', '-', byte(draw.Uint32())}[draw.IntN(5)]
			}
			checkParser(t, folder, name, content[:len(content)-draw.IntN(len(content))*draw.IntN(8)/7*draw.IntN(2)])
		}
	}
}

func fuzz(f *testing.F, names ...string) {
	for i, name := range names {
		for _, content := range parsers(f)[name] {
			f.Add(uint8(i), []byte(content))
		}
	}
	folder := parserFolder(f)
	f.Fuzz(func(t *testing.T, which uint8, content []byte) {
		checkParser(t, folder, names[int(which)%len(names)], content)
	})
}

func FuzzSigMF(f *testing.F)  { fuzz(f, "a.sigmf-meta", "a.sigmf", "a.json") }
func FuzzNumPy(f *testing.F)  { fuzz(f, "a.npy", "a.npz") }
func FuzzMATLAB(f *testing.F) { fuzz(f, "a.mat") }
func FuzzWAV(f *testing.F)    { fuzz(f, "a.wav") }
func FuzzTable(f *testing.F)  { fuzz(f, "labels.csv") }

// checkPattern demands that a pattern is refused, or else has a group for each of its names.
func checkPattern(t *testing.T, pattern string) {
	if compiled, names, err := compilePattern(pattern); err == nil && compiled.NumSubexp() != len(names) {
		t.Errorf("%q has the names %q, and became %s", pattern, names, compiled)
	}
}

func TestAPatternsTextIsNoRegularExpression(t *testing.T) {
	draw, parts := random.New(1, "patterns"), []string{"{a}", "{", "}", "*", "/", "(", ")", ".", `\`, "[", "ü"}
	for range 2000 {
		pattern := "{a}"
		for range draw.IntN(8) {
			pattern += parts[draw.IntN(len(parts))]
		}
		if _, _, err := compilePattern(pattern); err != nil {
			t.Errorf("%q: %v", pattern, err)
		}
		checkPattern(t, pattern)
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("{a}/(b)_*")
	f.Fuzz(checkPattern)
}
