package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/store"
)

func unpacked(t *testing.T, packed []byte) (string, error) {
	file, dir := filepath.Join(t.TempDir(), "p.tar.gz"), t.TempDir()
	if err := os.WriteFile(file, packed, 0o644); err != nil {
		t.Fatal(err)
	}
	return dir, Unpack(t.Context(), file, dir)
}

func TestUnsoundPackagesAreRefused(t *testing.T) {
	for _, c := range []struct {
		header tar.Header
		want   string
	}{
		{tar.Header{Name: "p/../../x"}, "leaves its folder"},
		{tar.Header{Name: "/p/x"}, "leaves its folder"},
		{tar.Header{Name: "x"}, "outside its folder"},
		{tar.Header{Name: "p/x", Typeflag: tar.TypeSymlink, Linkname: "y"}, "is a link"},
		{tar.Header{Name: "p/x", Typeflag: tar.TypeLink, Linkname: "p/y"}, "is a link"},
		{tar.Header{Name: "p/x", Size: 1 << 62}, "limit on archive expansion"},
		{tar.Header{Name: "p/x", Size: 10}, "unexpected EOF"},
	} {
		var packed bytes.Buffer
		compressed := gzip.NewWriter(&packed)
		if tar.NewWriter(compressed).WriteHeader(&c.header) != nil || compressed.Close() != nil {
			t.Fatal(c.header)
		}
		if _, err := unpacked(t, packed.Bytes()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gave %v, want %q", c.header.Name, err, c.want)
		}
	}
}

func TestTheManifestHoldsEachFile(t *testing.T) {
	var packed bytes.Buffer
	if err := Write(t.Context(), &packed, "p", map[string]store.File{"a/b": {Content: []byte("1")}}); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{{"a/b", "1", ""}, {"a/b", "2", "a/b is missing, or is not"}, {manifestFile, `{"format": 2}`, "has format 2"}} {
		dir, err := unpacked(t, packed.Bytes())
		if err != nil || store.WriteFile(filepath.Join(dir, c[0]), []byte(c[1])) != nil {
			t.Fatal(err)
		}
		if err := Check(t.Context(), dir); (err == nil) != (c[2] == "") || err != nil && !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s as %s gave %v, want %q", c[0], c[1], err, c[2])
		}
	}
}
