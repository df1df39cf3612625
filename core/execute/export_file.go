package execute

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/edsrzf/mmap-go"
	"github.com/google/renameio/v2"

	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/onnx"
)

// exportFile is one file that an export writes.
type exportFile struct {
	// name is as the user typed it after flag.
	name, flag, holds string
	// isExport recognises the content of an earlier export of this kind.
	isExport func(content []byte) bool
	write    func(*os.File) error

	// open sets these. The path has no links.
	path    string
	pending *renameio.PendingFile
}

// open starts the file under a temporary name, unless it would replace something that must stay.
func (f *exportFile) open(results string, others []*exportFile) (err error) {
	if os.IsPathSeparator(f.name[len(f.name)-1]) {
		return errors.New("this names a folder; add the file's name")
	}
	if err = os.MkdirAll(filepath.Dir(f.name), 0o755); err == nil {
		f.path, err = realPath(f.name)
	}
	if err != nil {
		return fmt.Errorf("%w; choose another place", err)
	}
	if slices.ContainsFunc(others, func(other *exportFile) bool { return other.path == f.path }) {
		return errors.New("the network and the data set need a file each; give two names")
	}
	models, _ := realPath(filepath.Dir(filepath.Join(results, store.ModelFolder(0)))) // A model was just read from it.
	if inside, err := filepath.Rel(models, f.path); err == nil && filepath.IsLocal(inside) {
		return errors.New("this lies among the stored models, which only `rf-exp run` writes; choose another place")
	}
	if !f.replaceable() {
		return fmt.Errorf("this exists, and is not from an earlier `export %s`; choose another name, or remove it", f.flag)
	}
	f.pending, err = renameio.NewPendingFile(f.path, renameio.WithTempDir(filepath.Dir(f.path)), renameio.WithPermissions(0o644))
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%w; choose another place", cause.Err)
	}
	return err
}

// realPath resolves the links in the path of a file that need not exist.
func realPath(name string) (string, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target, nil
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	return filepath.Join(folder, filepath.Base(path)), err
}

// replaceable reports whether the path holds nothing, an empty file, or an earlier export.
func (f *exportFile) replaceable() bool {
	info, err := os.Lstat(f.path)
	if err != nil || !info.Mode().IsRegular() {
		return errors.Is(err, fs.ErrNotExist)
	}
	file, err := os.Open(f.path)
	if err != nil {
		return false
	}
	defer file.Close()
	content, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return info.Size() == 0
	}
	defer content.Unmap() //nolint:errcheck // A read-only mapping has nothing to lose.
	return f.isExport(content)
}

func isONNXExport(content []byte) bool { return onnx.Metadata(content)[exporterKey] == exporterName }

func isNPZExport(content []byte) bool {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	return err == nil && archive.Comment == exporterName
}
