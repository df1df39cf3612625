package sampleformat

import (
	"encoding/hex"
	"slices"
	"testing"
)

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		format, full, raw string
		streams           int
		want              []float32
	}{
		{"cf32", "cf32_le", "0000803f000000c0", 1, []float32{1, -2}},
		{"cf32_be", "cf32_be", "3f800000c0000000", 1, []float32{1, -2}},
		{"cf64", "cf64_le", "000000000000f03f00000000000000c0", 1, []float32{1, -2}},
		{"ci32_le", "ci32_le", "0000004000000080", 1, []float32{0.5, -1}},
		{"ci16", "ci16_le", "0040ffff", 1, []float32{0.5, -1.0 / 32768}},
		{"cu16_be", "cu16_be", "c0000000", 1, []float32{0.5, -1}},
		{"ci8", "ci8", "4080", 1, []float32{0.5, -1}},
		{"cu8", "cu8", "80ff", 1, []float32{0, 127.0 / 128}},
		{"ri16_le", "ri16_le", "ffff0040", 1, []float32{-1.0 / 32768, 0, 0.5, 0}},
		{"ci8", "ci8", "10204080", 2, []float32{0.125, 0.5, 0.25, -1}},
		{"ci8", "ci8", "10204080c00020104040e0f0", 3, []float32{0.125, 0.5, -0.5, 0.25, -1, 0, 0.25, 0.5, -0.25, 0.125, 0.5, -0.125}},
		{"ri8", "ri8", "10204080", 2, []float32{0.125, 0.25, 0, 0, 0.5, -1, 0, 0}},
	} {
		format, err := Parse(c.format)
		if err != nil {
			t.Fatal(err)
		}
		raw, _ := hex.DecodeString(c.raw)
		got := make([]float32, len(c.want))
		format.Decode(got, raw, c.streams)
		if !slices.Equal(got, c.want) || format.String() != c.full {
			t.Errorf("%s (%s) x%d of %s = %v, want %s %v", c.format, format, c.streams, c.raw, got, c.full, c.want)
		}
	}
}

func TestParseRefusesOtherNames(t *testing.T) {
	for _, name := range []string{"", "cf16", "fc32", "ci64", "cf32_xx"} {
		if _, err := Parse(name); err == nil {
			t.Errorf("Parse(%q) gave no error", name)
		}
	}
}
