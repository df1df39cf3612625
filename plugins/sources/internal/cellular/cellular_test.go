package cellular_test

import (
	"fmt"
	"math"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func TestGold(t *testing.T) {
	for cInit, want := range map[uint32]string{
		0: "021a127a25950356", 1: "028303742b9afde2", 0x12345: "d6577a7b3a87b349", 0x7fffffff: "fd0bf38e2e60578e",
	} {
		radiotest.Equal(t, fmt.Sprintf("c_init %#x", cInit), radiotest.Hex(cellular.Gold(cInit, 64)), want)
	}
}

func TestConstellationsFollowTheStandardsFormulas(t *testing.T) {
	for word := range 64 {
		var bits [6]byte
		var s [6]float64
		for i := range bits {
			bits[i] = byte(word >> i & 1)
			s[i] = 1 - 2*float64(bits[i])
		}
		for m, want := range map[cellular.Modulation]complex128{
			cellular.QPSK:  complex(s[0], s[1]) / math.Sqrt2,
			cellular.QAM16: complex(s[0]*(2-s[2]), s[1]*(2-s[3])) / complex(math.Sqrt(10), 0),
			cellular.QAM64: complex(s[0]*(4-s[2]*(2-s[4])), s[1]*(4-s[3]*(2-s[5]))) / complex(math.Sqrt(42), 0),
		} {
			radiotest.StartsNear(t, fmt.Sprintf("bits %d", bits[:m]), m.Map(bits[:m]), []complex128{want}, 1e-12)
		}
	}
}

func TestTiming(t *testing.T) {
	for _, c := range []struct{ blocks, size, longPrefix, prefix int }{{25, 512, 40, 36}, {100, 2048, 160, 144}, {106, 2048, 160, 144}} {
		radiotest.Equal(t, "FFT size", cellular.FFTSize(c.blocks), c.size)
		g := cellular.NewGrid(cellular.SubframeSymbols, c.blocks)
		cellular.Traffic{Load: 1, Modulation: cellular.QPSK}.Schedule(g, random.New(1, "data"))
		x := g.Modulate(cellular.UsedCenter)
		radiotest.Equal(t, "samples in 1 ms", float64(len(x)), cellular.SampleRateHz(c.blocks)/1000)
		radiotest.Near(t, "power", radiotest.Power(x), 1, 0.02)
		for l := range g {
			prefix := c.prefix
			if l%7 == 0 {
				prefix = c.longPrefix
			}
			radiotest.StartsNear(t, fmt.Sprint("prefix of symbol ", l), x, x[c.size:c.size+prefix], 0)
			x = x[prefix+c.size:]
		}
	}
}

func TestTwoTonesTellTheCentersApart(t *testing.T) {
	g := cellular.NewGrid(1, 25)
	cellular.QPSK.Fill(g[0], random.New(1, "data"))
	for center, emptyTone := range map[cellular.Center]int{cellular.EmptyCenter: 0, cellular.UsedCenter: 150} {
		for i, tone := range radiotest.Tones(g.Modulate(center)[40:], 255) {
			k := i - 255
			used := radiotest.Power([]complex128{tone}) > 1e-9
			radiotest.Equal(t, fmt.Sprint("tone ", k, " in use"), used, -150 <= k && k <= 150 && k != emptyTone)
		}
	}
}
