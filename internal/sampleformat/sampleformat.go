// Package sampleformat decodes the sample types of SigMF 1.2 to float32.
package sampleformat

import (
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"unsafe"
)

// Format is a sample type, such as "cf32_le" or "cu8".
type Format struct {
	complex   bool
	kind      byte // 'f', 'i' or 'u'
	width     int  // bytes of one component
	bigEndian bool
}

var grammar = regexp.MustCompile(`^([cr])(f32|f64|[iu]32|i24|[iu]16|[iu]8)(_le|_be)?$`)

// Parse reads a SigMF type, or the 24-bit integers of WAV files. Without a byte order it is little-endian.
func Parse(name string) (Format, error) {
	parts := grammar.FindStringSubmatch(name)
	if parts == nil {
		return Format{}, fmt.Errorf("%q is not a sample format; use cf32, cf64, ci16, ci8, cu8 or another SigMF type", name)
	}
	bits, _ := strconv.Atoi(parts[2][1:]) // The grammar allows only digits.
	return Format{complex: parts[1] == "c", kind: parts[2][0], width: bits / 8, bigEndian: parts[3] == "_be"}, nil
}

// String gives the full SigMF name.
func (f Format) String() string {
	name := fmt.Sprintf("r%c%d", f.kind, 8*f.width)
	if f.complex {
		name = "c" + name[1:]
	}
	switch {
	case f.width == 1:
		return name
	case f.bigEndian:
		return name + "_be"
	}
	return name + "_le"
}

// Size is the number of bytes in one sample of one stream.
func (f Format) Size() int {
	if f.complex {
		return 2 * f.width
	}
	return f.width
}

// Step is the distance between two neighbouring values once decoded, or 0 for floating point.
func (f Format) Step() float64 {
	if f.kind == 'f' {
		return 0
	}
	return math.Ldexp(1, 1-8*f.width)
}

// Decode turns samples whose streams interleave into the shape {samples, 2, streams}.
// Integers are divided by 2^(bits-1), after subtracting as much if unsigned. A real sample has Q = 0.
func (f Format) Decode(out []float32, raw []byte, streams int) {
	if !f.complex {
		// The values land in the second half of out, which the loop reaches only after it has read them.
		values := out[len(out)/2:]
		f.Components(values, raw)
		for ; len(values) > 0; out, values = out[2*streams:], values[streams:] {
			copy(out, values[:streams])
			clear(out[streams : 2*streams])
		}
		return
	}
	f.Components(out, raw)
	// Each sample is sorted from file order into all I and all Q.
	var room [64]float32
	for ; streams > 1 && len(out) > 0; out = out[2*streams:] {
		q := room[:0]
		for s := range streams {
			q = append(q, out[2*s+1])
			out[s] = out[2*s]
		}
		copy(out[streams:], q)
	}
}

// Components fills out with raw's leading components, in file order.
func (f Format) Components(out []float32, raw []byte) {
	raw = raw[:len(out)*f.width]
	// Flipping the top bit makes an unsigned value signed.
	var flip uint32
	if f.kind == 'u' {
		flip = 1 << (8*f.width - 1)
	}
	switch {
	case f.bigEndian && f.width > 1:
		swapped := slices.Clone(raw)
		for component := range slices.Chunk(swapped, f.width) {
			slices.Reverse(component)
		}
		f.bigEndian = false
		f.Components(out, swapped)
	case f.kind == 'f' && f.width == 4:
		copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(out))), len(raw)), raw)
	case f.kind == 'f':
		for i := range out {
			out[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(raw[8*i:])))
		}
	case f.width == 4:
		for i := range out {
			out[i] = float32(int32(binary.LittleEndian.Uint32(raw[4*i:])^flip)) / (1 << 31)
		}
	case f.width == 3:
		for i := range out {
			out[i] = float32(int32(raw[3*i])<<8|int32(raw[3*i+1])<<16|int32(raw[3*i+2])<<24) / (1 << 31)
		}
	case f.width == 2:
		for i := range out {
			out[i] = float32(int16(binary.LittleEndian.Uint16(raw[2*i:])^uint16(flip))) / (1 << 15)
		}
	default:
		for i, b := range raw {
			out[i] = float32(int8(b^byte(flip))) / (1 << 7)
		}
	}
}

// Unscaled is Components, but leaves integers as they are.
func (f Format) Unscaled(out []float32, raw []byte) {
	for i := range out {
		out[i] = float32(f.Value(raw[i*f.width:]))
	}
}

// Value is the number that raw's first component holds, unscaled.
func (f Format) Value(raw []byte) float64 {
	var bits uint64
	for i, b := range raw[:f.width] {
		if f.bigEndian {
			i = f.width - 1 - i
		}
		bits |= uint64(b) << (8 * i)
	}
	switch spare := 64 - 8*f.width; {
	case f.kind == 'u':
		return float64(bits)
	case f.kind == 'i':
		return float64(int64(bits<<spare) >> spare)
	case f.width == 4:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// IsComplex reports whether a sample has both I and Q.
func (f Format) IsComplex() bool { return f.complex }

// Complex is the type whose I and Q are each as f's components.
func (f Format) Complex() Format {
	f.complex = true
	return f
}

// AppendCF32 is the reverse of Decode for the type cf32_le.
func AppendCF32(raw []byte, samples []float32, streams int) []byte {
	for ; len(samples) > 0; samples = samples[2*streams:] {
		for s := range streams {
			raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(samples[s]))
			raw = binary.LittleEndian.AppendUint32(raw, math.Float32bits(samples[streams+s]))
		}
	}
	return raw
}
