package recfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"rf-exp.example/rf-exp.git/internal/limit"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
)

// Element types and array classes, from MathWorks' "MAT-File Format", tables 1-1 and 1-3.
const (
	miMatrix, miCompressed            = 14, 15
	mxDouble, mxSingle, mxLastNumeric = 6, 7, 15
	matComplexFlag                    = 1 << 11
)

// matTypes gives the sample type for an element type.
var matTypes = map[uint32]string{1: "ri8", 2: "ru8", 3: "ri16", 4: "ru16", 5: "ri32", 6: "ru32", 7: "rf32", 9: "rf64"}

// matReader reads elements one after another, and keeps the first error.
type matReader struct {
	from  io.Reader
	order binary.ByteOrder
	// at counts from the start of the variable's tag, and end is where the next element starts.
	at, end int64
	err     error
}

func (m *matReader) bytes(n int64) []byte {
	raw := make([]byte, n)
	if m.at += n; m.err == nil {
		_, m.err = io.ReadFull(m.from, raw)
	}
	return raw
}

// next goes to the start of the next element's data. A small element packs that into its tag.
func (m *matReader) next() (kind uint32, size int64) {
	if seeker, ok := m.from.(io.Seeker); ok && m.err == nil {
		_, m.err = seeker.Seek(m.end, io.SeekStart)
	} else if m.err == nil {
		_, m.err = io.CopyN(io.Discard, m.from, m.end-m.at)
	}
	m.at = m.end
	if kind = m.order.Uint32(m.bytes(4)); kind>>16 != 0 {
		m.end += 8
		return kind & 0xffff, int64(min(4, kind>>16))
	}
	size = int64(m.order.Uint32(m.bytes(4)))
	m.end = m.at + (size+7)/8*8
	return kind, size
}

// short reads an element that describes an array, and cuts it to far more than any needs.
func (m *matReader) short() []byte {
	_, size := m.next()
	return m.bytes(min(size, 1024))
}

// matArrays lists the numeric variables of a MAT-file of version 5, as `save -v6` and `-v7` write it.
func matArrays(file part) (arrays []array, err error) {
	err = file.read(func(r *io.SectionReader) error {
		var head [128]byte
		_, _ = r.ReadAt(head[:], 0) // A short header fails the test below.
		order := map[string]binary.ByteOrder{"\x00\x01IM": binary.LittleEndian, "\x01\x00MI": binary.BigEndian}[string(head[124:])]
		if order == nil {
			return errors.New("it is not a MAT-file of version 5; save it with `save -v7`, or read a -v7.3 file with the hdf5 source")
		}
		var unpacked int64
		for at := int64(len(head)); at < r.Size(); {
			kind, size := (&matReader{from: io.NewSectionReader(r, at, 8), order: order}).next()
			if at+8+size > r.Size() || kind != miMatrix && kind != miCompressed {
				return fmt.Errorf("it is cut short or damaged at byte %d; copy it again", at)
			}
			variable, packed := part{path: file.path, offset: at, size: 8 + size}, sdk.Packed{}
			if at += variable.size; kind == miCompressed {
				packed = sdk.Packed{Offset: variable.offset + 8, Bytes: size, Zlib: true}
				_ = variable.stream(packed, func(stream io.Reader) error { // readVariable meets the same error.
					_, size = (&matReader{from: stream, order: order}).next()
					return nil
				})
				variable.offset, variable.size, packed.Size = 0, 8+size, 8+size
			}
			unpacked += variable.size
			if err := limit.Expansion(r.Size(), unpacked); err != nil {
				return err
			}
			a, err := readVariable(variable, packed, order)
			if err != nil {
				return fmt.Errorf("its variable %q is damaged (%w); copy the file again", a.name, err)
			}
			if a.name != "" {
				arrays = append(arrays, a)
			}
		}
		return nil
	})
	return arrays, err
}

func readVariable(variable part, packed sdk.Packed, order binary.ByteOrder) (a array, err error) {
	a.columnMajor = true
	a.texts = func() ([]string, error) { return matTexts(variable, a) }
	err = variable.stream(packed, func(stream io.Reader) error {
		m := &matReader{from: stream, order: order, end: 8}
		flags := order.Uint32(append(m.short(), 0, 0, 0, 0))
		class := flags & 0xff
		if class > mxLastNumeric { // Objects have no dimensions here.
			return m.err
		}
		for dimensions := m.short(); len(dimensions) >= 4; dimensions = dimensions[4:] {
			a.shape = append(a.shape, int64(order.Uint32(dimensions)))
		}
		a.name = strings.ToValidUTF8(string(m.short()), "?")
		for i := 0; class >= mxDouble && m.err == nil && (i == 0 || i == 1 && flags&matComplexFlag != 0); i++ {
			kind, size := m.next()
			format, err := sampleformat.Parse(matTypes[kind] + map[bool]string{true: "_be"}[order == binary.BigEndian])
			if err != nil { // 64-bit integers are no samples.
				a.planes = nil
				break
			}
			if size != count(append([]int64{int64(format.Size())}, a.shape...)) || m.at+size > variable.size {
				return fmt.Errorf("%d bytes do not fit its shape %v", size, a.shape)
			}
			// MATLAB stores whole numbers of a floating-point array in the least integer type that holds them.
			unscaled := class <= mxSingle && format.Step() > 0
			a.planes = append(a.planes, sdk.Plane{Format: format.String(), Offset: variable.offset + m.at, Packed: packed, Quadrature: i == 1, Unscaled: unscaled})
		}
		return m.err
	})
	return a, err
}

func matTexts(variable part, a array) (texts []string, err error) {
	if len(a.planes) != 1 {
		return nil, errors.New("it holds no real numbers; save the labels as doubles")
	}
	plane := a.planes[0]
	format, _ := sampleformat.Parse(plane.Format) // readVariable wrote it.
	err = variable.stream(plane.Packed, func(stream io.Reader) error {
		raw, err := io.ReadAll(stream)
		start, size := plane.Offset-variable.offset, int64(format.Size())
		if err != nil || int64(len(raw)) < start+count(a.shape)*size {
			return errors.New("it is damaged; copy the file again")
		}
		for i := range count(a.shape) {
			texts = append(texts, fmt.Sprint(format.Value(raw[start+i*size:])))
		}
		return nil
	})
	return texts, err
}
