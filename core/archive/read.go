package archive

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/limit"
)

// entryBytes is the least that an entry counts for against the limit on expansion.
const entryBytes = 4096

// Unpack writes the contents of a package's one folder into dir, which must be empty.
func Unpack(ctx context.Context, file, dir string) error {
	opened, err := os.Open(file)
	if err != nil {
		return err
	}
	defer opened.Close()
	defer context.AfterFunc(ctx, func() { _ = opened.Close() })()
	info, err := opened.Stat()
	if err != nil {
		return err
	}
	plain, err := gzip.NewReader(opened)
	if err == nil {
		err = unpack(tar.NewReader(plain), dir, limit.Unpacked(info.Size()))
	}
	if err != nil {
		return fmt.Errorf("%s is refused: %w; get a package that `rf-exp pack` wrote", file, err)
	}
	return nil
}

func unpack(r *tar.Reader, dir string, most int64) error {
	for room := most; ; {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		_, name, _ := strings.Cut(path.Clean(header.Name), "/")
		switch room -= min(max(header.Size, entryBytes), most+1); {
		case !filepath.IsLocal(header.Name):
			return fmt.Errorf("the path %q leaves its folder", header.Name)
		case room < 0:
			return fmt.Errorf("with %q it would unpack to over %s, past the limit on archive expansion", header.Name, humanize.Bytes(uint64(most)))
		case header.Typeflag == tar.TypeDir:
			continue
		case header.Typeflag != tar.TypeReg:
			return fmt.Errorf("%q is a link or another special file", header.Name)
		case name == "":
			return fmt.Errorf("%q lies outside its folder", header.Name)
		}
		if err := create(filepath.Join(dir, name), fs.FileMode(header.Mode)&0o111|0o644, r); err != nil {
			return err
		}
	}
}

func create(file string, mode fs.FileMode, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	created, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(created, content)
	return errors.Join(err, created.Close())
}

// IsUnpacked reports whether a folder has a package's manifest.
func IsUnpacked(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestFile))
	return err == nil
}

// Check holds an unpacked package against its manifest.
func Check(ctx context.Context, dir string) error {
	var listed manifest
	err := store.ReadJSON(filepath.Join(dir, manifestFile), &listed)
	if listed.Format > Format {
		return fmt.Errorf("the package has format %d, and this rf-exp reads up to %d; upgrade rf-exp", listed.Format, Format)
	} else if err != nil {
		return fmt.Errorf("the package has no sound %s (%w); get one that `rf-exp pack` wrote", manifestFile, err)
	}
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(listed.Files)) {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the path %q in %s leaves its folder", name, manifestFile)
		}
		if hash, _ := store.HashFile(ctx, filepath.Join(dir, name)); hash != listed.Files[name] {
			faults = append(faults, fmt.Errorf("%s is missing, or is not the file that was packed", name))
		}
	}
	return errors.Join(faults...)
}
