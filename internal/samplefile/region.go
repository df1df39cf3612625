package samplefile

import (
	"cmp"
	"compress/flate"
	"compress/zlib"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"github.com/edsrzf/mmap-go"

	"rf-exp.example/rf-exp.git/sdk"
)

// region is what one mapping holds: a whole file, or what a packed part of it unpacks to.
type region struct {
	path   string
	packed sdk.Packed
}

func (r region) open(ctx context.Context) (mmap.MMap, error) {
	file, err := os.Open(r.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if r.packed != (sdk.Packed{}) {
		if file, err = r.unpack(ctx, file); err != nil {
			return nil, cmp.Or(context.Cause(ctx), err)
		}
		defer file.Close()
	}
	memory, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		return nil, fmt.Errorf("mapping %s: %w", r.path, err)
	}
	return memory, nil
}

// unpack returns a temporary file that has no name, so that nothing is left however the program ends.
func (r region) unpack(ctx context.Context, from *os.File) (*os.File, error) {
	defer context.AfterFunc(ctx, func() { _ = from.Close() })()
	file, err := os.CreateTemp("", "rf-exp-")
	if err == nil {
		if err = errors.Join(os.Remove(file.Name()), inflate(file, from, r.packed)); err == nil {
			return file, nil
		}
		_ = file.Close()
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path != r.path {
		return nil, fmt.Errorf("unpacking %s: %w; set TMPDIR to a folder with room, or save the file without compression", r.path, err)
	}
	return nil, fmt.Errorf("%s is damaged (%w); copy it again", r.path, err)
}

func inflate(to io.Writer, file io.ReaderAt, packed sdk.Packed) error {
	stream, err := Unpack(file, packed)
	if err != nil {
		return err
	}
	sum := crc32.NewIEEE()
	size, err := io.Copy(io.MultiWriter(to, sum), io.LimitReader(stream, packed.Size+1))
	if err == nil && (size != packed.Size || !packed.Zlib && sum.Sum32() != packed.CRC32) {
		return errors.New("it unpacks to other bytes than it states")
	}
	return err
}

// Unpack reads a packed part of a file from its start.
func Unpack(file io.ReaderAt, packed sdk.Packed) (io.Reader, error) {
	section := io.NewSectionReader(file, packed.Offset, packed.Bytes)
	if packed.Zlib {
		return zlib.NewReader(section)
	}
	return flate.NewReader(section), nil
}
