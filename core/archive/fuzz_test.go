package archive

import (
	"archive/tar"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// checkUnpack demands that nothing lands beside the folder, whatever the tar holds.
func checkUnpack(t *testing.T, content []byte) {
	dir := t.TempDir()
	if unpack(tar.NewReader(bytes.NewReader(content)), filepath.Join(dir, "in"), 1<<20) == nil {
		_ = Check(t.Context(), filepath.Join(dir, "in"))
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 1 || len(entries) == 1 && entries[0].Name() != "in" {
		t.Errorf("it wrote %v", entries)
	}
}

func tarOf(name, content string) []byte {
	var file bytes.Buffer
	w := tar.NewWriter(&file)
	_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return file.Bytes()
}

func TestNoNameLeavesTheFolder(t *testing.T) {
	draw := random.New(1, "names")
	for range 300 {
		var parts []string
		for range 1 + draw.IntN(5) {
			parts = append(parts, []string{"..", ".", "", "a", manifestFile}[draw.IntN(5)])
		}
		checkUnpack(t, tarOf(strings.Join(parts, "/"), "{}"))
	}
}

func FuzzPackage(f *testing.F) {
	f.Add("p/"+manifestFile, `{"format": 1, "files": {"a": "00"}}`)
	f.Fuzz(func(t *testing.T, name, content string) { checkUnpack(t, tarOf(name, content)) })
}
