package recfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"rf-exp.example/rf-exp.git/internal/limit"
	"rf-exp.example/rf-exp.git/internal/textfile"
)

// part is a file, or a member of a tar archive.
type part struct {
	path, member string
	offset, size int64
}

// shelf finds a file by its name: on disk, or in an archive. One that is not there is [fs.ErrNotExist].
type shelf func(name string) (part, error)

func onDisk(path string) (part, error) {
	info, err := os.Stat(path)
	if err != nil {
		return part{}, err
	}
	if !info.Mode().IsRegular() {
		return part{}, fmt.Errorf("%s is not a plain file; save its samples to one", filepath.Base(path))
	}
	return part{path: path, size: info.Size()}, nil
}

func (p part) name() string { return cmp.Or(p.member, p.path) }

// read lends the part's bytes to use.
func (p part) read(use func(*io.SectionReader) error) error {
	file, err := os.Open(p.path)
	if err != nil {
		return err
	}
	defer file.Close()
	return use(io.NewSectionReader(file, p.offset, p.size))
}

// text reads metadata.
func (p part) text() (text []byte, err error) {
	if err := limit.Size("metadata size", p.size, limit.MetadataBytes); err != nil {
		return nil, fmt.Errorf("%s has %w; split it", filepath.Base(p.name()), err)
	}
	err = p.read(func(r *io.SectionReader) error {
		text, err = textfile.Decode(r)
		return err
	})
	return text, err
}

// decode fills each of into from the part's JSON.
func (p part) decode(into ...any) error {
	text, err := p.text()
	if err != nil {
		return err
	}
	for _, one := range into {
		if err := json.Unmarshal(text, one); err != nil {
			return fmt.Errorf("its metadata, %s, cannot be read (%w); mend it or copy it again", filepath.Base(p.name()), err)
		}
	}
	return nil
}
