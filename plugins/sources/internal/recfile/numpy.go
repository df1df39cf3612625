package recfile

import (
	"archive/zip"
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"

	"rf-exp.example/rf-exp.git/internal/limit"
	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
)

// npyTypes gives the sample type for a NumPy type code.
var npyTypes = map[string]string{
	"c8": "cf32", "c16": "cf64", "f4": "rf32", "f8": "rf64", "i1": "ri8", "i2": "ri16", "i4": "ri32", "u1": "ru8", "u2": "ru16", "u4": "ru32",
}

var npyType = regexp.MustCompile(`^'?([<>|=])([a-zA-Z])(\d{1,4})'?$`)

func npyArrays(file part) ([]array, error) {
	a, err := readNPY(file, sdk.Packed{})
	return []array{a}, err
}

func npzArrays(file part) (arrays []array, err error) {
	err = file.read(func(r *io.SectionReader) error {
		archive, err := zip.NewReader(r, r.Size())
		if err != nil {
			return fmt.Errorf("it is not a whole .npz file (%w); copy it again", err)
		}
		var unpacked int64
		for _, member := range archive.File {
			size, stored := int64(min(member.UncompressedSize64, 1<<52)), int64(min(member.CompressedSize64, 1<<52))
			offset, err := member.DataOffset()
			if err != nil || offset+stored > r.Size() || member.Method != zip.Deflate && (member.Method != zip.Store || size != stored) {
				return fmt.Errorf("its member %s is damaged, or packed in a way that NumPy does not use; save it again", member.Name)
			}
			unpacked += size
			if err := limit.Expansion(r.Size(), unpacked); err != nil {
				return err
			}
			var packed sdk.Packed
			if member.Method == zip.Deflate {
				packed = sdk.Packed{Offset: offset, Bytes: stored, Size: size, CRC32: member.CRC32}
			}
			a, err := readNPY(part{path: file.path, offset: offset, size: size}, packed)
			if err != nil {
				return fmt.Errorf("%s: %w", member.Name, err)
			}
			if a.name = strings.TrimSuffix(member.Name, ".npy"); member.Method == zip.Store {
				a.checksums = []sdk.Checksum{{Offset: offset, Bytes: size, Algorithm: "crc32", Sum: fmt.Sprintf("%08x", member.CRC32), WayOut: "copy it again"}}
			}
			arrays = append(arrays, a)
		}
		return nil
	})
	return arrays, err
}

// stream lends use the part's bytes, or those that packed unpacks to.
func (p part) stream(packed sdk.Packed, use func(io.Reader) error) error {
	if packed == (sdk.Packed{}) {
		return p.read(func(r *io.SectionReader) error { return use(r) })
	}
	return part{path: p.path, size: packed.Offset + packed.Bytes}.read(func(r *io.SectionReader) error {
		unpacked, err := samplefile.Unpack(r, packed)
		if err != nil {
			return err
		}
		return use(io.LimitReader(unpacked, p.size))
	})
}

// readNPY reads an array's header, and checks it against the array's size.
func readNPY(data part, packed sdk.Packed) (a array, err error) {
	var header npy.Header
	var start int64
	err = withNPY(data, packed, func(r *npy.Reader, headerBytes int64) error {
		header, start = r.Header, headerBytes
		return nil
	})
	if err != nil {
		return a, fmt.Errorf("it is not a .npy array (%w); save it again with numpy.save", err)
	}
	a.columnMajor = header.Descr.Fortran
	for _, n := range header.Descr.Shape {
		a.shape = append(a.shape, int64(n))
	}
	a.texts = func() ([]string, error) {
		return nil, fmt.Errorf("it has the type %s; save numbers or strings", header.Descr.Type)
	}
	code := npyType.FindStringSubmatch(header.Descr.Type)
	if code == nil {
		return a, nil
	}
	width, _ := strconv.ParseInt(code[3], 10, 64) // It is all digits.
	if code[2] == "U" {
		width *= 4
	}
	if want := count(append([]int64{width}, a.shape...)); want != data.size-start {
		return a, fmt.Errorf("it has %d bytes of values, but its header's shape %v and type %s make %d; copy it again", data.size-start, a.shape, header.Descr.Type, want)
	}
	a.texts = func() ([]string, error) { return npyTexts(data, packed) }
	order := map[bool]string{true: "_be"}[code[1] == ">"]
	if format, err := sampleformat.Parse(npyTypes[code[2]+code[3]] + order); err == nil {
		if packed == (sdk.Packed{}) {
			start += data.offset
		}
		a.planes = []sdk.Plane{{Format: format.String(), Offset: start, Packed: packed}}
	}
	return a, nil
}

// withNPY lends use a reader that has read the header. npyio trusts the header's stated length, and
// panics on some faulty ones.
func withNPY(data part, packed sdk.Packed, use func(r *npy.Reader, headerBytes int64) error) (err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("its header is faulty")
		}
	}()
	return data.stream(packed, func(stream io.Reader) error {
		buffered := bufio.NewReader(stream)
		head, err := buffered.Peek(12)
		if err != nil {
			return err
		}
		headerBytes := 10 + int64(binary.LittleEndian.Uint16(head[8:]))
		if head[6] > 1 {
			headerBytes = 12 + int64(binary.LittleEndian.Uint32(head[8:]))
		}
		if headerBytes > min(data.size, 1<<20) {
			return errors.New("its header is too long")
		}
		r, err := npy.NewReader(buffered)
		if err != nil {
			return err
		}
		return use(r, headerBytes)
	})
}

func npyTexts(data part, packed sdk.Packed) (texts []string, err error) {
	if err := limit.Size("metadata size", data.size, limit.MetadataBytes); err != nil {
		return nil, fmt.Errorf("it has %w", err)
	}
	err = withNPY(data, packed, func(r *npy.Reader, _ int64) error {
		var values npy.Array
		if err := r.Read(&values); err != nil {
			return err
		}
		for _, value := range reflect.ValueOf(values.Data()).Seq2() {
			texts = append(texts, strings.TrimRight(fmt.Sprint(value), "\x00"))
		}
		return nil
	})
	return texts, err
}
