// Package archive writes and reads a reproduction package: a .tar.gz of plain files in one folder, with a
// manifest of their hashes.
package archive

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"time"

	"rf-exp.example/rf-exp.git/core/store"
)

// Format is the version of the package's layout.
const Format = 1

const manifestFile = "manifest.json"

type manifest struct {
	Format int `json:"format"`
	// Files holds each other file's SHA-256, by its name.
	Files map[string]string `json:"files"`
}

// Write packs files, by their relative names, in one folder. The same files give the same bytes.
func Write(ctx context.Context, to io.Writer, folder string, files map[string]store.File) error {
	buffered := bufio.NewWriter(to)
	// Weights and samples hardly compress, so the quickest level loses little.
	compressed, _ := gzip.NewWriterLevel(buffered, gzip.BestSpeed)
	w, listed := tar.NewWriter(compressed), manifest{Format: Format, Files: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		hash, err := add(w, path.Join(folder, name), files[name])
		if listed.Files[name] = hash; err != nil || ctx.Err() != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
	}
	_, err := add(w, path.Join(folder, manifestFile), store.JSONFile(listed))
	return errors.Join(err, w.Close(), compressed.Close(), buffered.Flush())
}

// add returns the file's SHA-256.
func add(w *tar.Writer, name string, file store.File) (string, error) {
	header := &tar.Header{Typeflag: tar.TypeReg, Name: name, Mode: 0o644, Size: int64(len(file.Content)), ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	var content io.Reader = bytes.NewReader(file.Content)
	if file.CopyOf != "" {
		opened, err := os.Open(file.CopyOf)
		if err != nil {
			return "", err
		}
		defer opened.Close()
		info, err := opened.Stat()
		if err != nil {
			return "", err
		}
		if content, header.Size = opened, info.Size(); file.Executable && info.Mode()&0o100 != 0 {
			header.Mode = 0o755
		}
	}
	if err := w.WriteHeader(header); err != nil {
		return "", err
	}
	hash := sha256.New()
	_, err := io.Copy(io.MultiWriter(w, hash), content)
	return hex.EncodeToString(hash.Sum(nil)), err
}
