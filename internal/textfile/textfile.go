// Package textfile reads text as editors save it.
package textfile

import (
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns a file's text as UTF-8. A byte-order mark picks the encoding, and is dropped.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Decode(file)
}

// Decode is Read for an open file, or a part of one.
func Decode(saved io.Reader) ([]byte, error) {
	return io.ReadAll(transform.NewReader(saved, unicode.BOMOverride(transform.Nop)))
}
