// Package radiotest helps tests compare generated signals with known answers and with real recordings.
package radiotest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
)

// Capture reads a third-party recording from shared/captures beside the repository, or skips the test
// where that folder is absent. The format is a SigMF type.
func Capture(t *testing.T, name, format string) []complex128 {
	t.Helper()
	folder := filepath.Join(repositoryRoot(t), "..", "shared", "captures")
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("skipped: the third-party recordings are not at %s", folder)
	}
	raw, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	decoder, err := sampleformat.Parse(format)
	if err != nil {
		t.Fatal(err)
	}
	values := make([]float32, 2*len(raw)/decoder.Size())
	decoder.Decode(values, raw, 1)
	return Complex(values)
}

func repositoryRoot(t *testing.T) string {
	t.Helper()
	folder, err := os.Getwd()
	for err == nil && folder != filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
		folder = filepath.Dir(folder)
	}
	t.Fatalf("found no go.mod above the test's folder (%v)", err)
	return ""
}

// Complex pairs up values that hold I and Q in turn.
func Complex(values []float32) []complex128 { return Streams(values, 1)[0] }

// Streams parts values of the shape {samples, 2, streams}.
func Streams(values []float32, streams int) [][]complex128 {
	x := make([][]complex128, streams)
	for sample := range slices.Chunk(values, 2*streams) {
		for s := range x {
			x[s] = append(x[s], complex(float64(sample[s]), float64(sample[streams+s])))
		}
	}
	return x
}
