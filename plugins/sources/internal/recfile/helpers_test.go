package recfile

import (
	"archive/tar"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/internal/samplefile"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// folderOf writes files into a new folder.
func folderOf(t testing.TB, files map[string]string) string {
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)))
	}
	return folder
}

func list(t testing.TB, path string, stated Stated) []Found {
	t.Helper()
	absolute, _ := filepath.Abs(path)
	listing, err := List(absolute, stated)
	must(t, err)
	return listing.Found
}

// read gives some samples as the runner would have them.
func read(t testing.TB, f Found, start, count int64) []float32 {
	t.Helper()
	reader, err := samplefile.New(f.Recording)
	must(t, err)
	defer reader.Unmap()
	values := make([]float32, count*2*int64(f.Streams))
	must(t, reader.Read(t.Context(), start, values))
	return values
}

func tarOf(files map[string]string) string {
	var archive strings.Builder
	w := tar.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))})
		_, _ = w.Write([]byte(files[name]))
	}
	_ = w.Close()
	return archive.String()
}

func bytesOf(order binary.ByteOrder, values any) string {
	raw, _ := binary.Append(nil, order, values)
	return string(raw)
}

func meta(global, rest string) string { return `{"global": {` + global + `}` + rest + `}` }

func expect(t testing.TB, what string, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("%s:\ngot  %s\nwant %s", what, text, want)
	}
}

func expectSaid(t testing.TB, got any, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("got %v, want %q", got, want)
		}
	}
}
