package wifi

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func binary(bits []byte) string {
	return strings.NewReplacer("[", "", " ", "", "]", "").Replace(fmt.Sprintf("%d", bits))
}

// The answers agree with the generator in cloud9477/gr-ieee80211.
func TestVHTKnownAnswers(t *testing.T) {
	p := vhtPacket{payload: make([]byte, 100), scrambler: 93}
	for i := range p.payload {
		p.payload[i] = byte(i)
	}
	radiotest.Equal(t, "symbols", mcs6.symbols(100), 4)
	radiotest.Equal(t, "PSDU bytes", mcs6.capacity(4), 114)
	radiotest.Equal(t, "SIG-A", binary(signalABits()), "001011111100000000000001"+"000001100111100011000000")
	radiotest.Equal(t, "SIG-B's CRC", binary(crc8(p.signalBBits())), "00110101")
	coded := encode(p.dataBits(), mcs6.keep)[:312]
	radiotest.Equal(t, "interleaved data", radiotest.Hex(interleave(coded, 6, vhtTones.columns))[:12], "16603a9d88e4")

	x := p.samples()
	radiotest.Equal(t, "samples, with the one that fades out", len(x), 1120+1)
	cmplxs.ScaleReal(math.Sqrt(52)/fftSize, x)
	for n, want := range map[int]complex128{641: 0.1149 + 0.0190i, 721: -0.1817 + 0.0192i, 801: 0.0172 + 0.0921i, 1118: -0.0006 + 0.0823i} {
		radiotest.StartsNear(t, fmt.Sprint("sample ", n), x[n:], []complex128{want}, 1e-4)
	}
}

func TestVHTHeaderAsAReceiverSeesIt(t *testing.T) {
	x := vhtPacket{payload: make([]byte, 100), scrambler: 93}.samples()
	legacy := packet{rate: rates[6], payload: make([]byte, 3*4+12), scrambler: 93}.samples()
	radiotest.StartsNear(t, "802.11a's header for 24 bytes at 6 Mb/s", x, legacy[:headerSamples], 0)
	radiotest.StartsNear(t, "VHT-STF", x[561:], legacy[1:symbolSamples], 1e-12)
	for start, wantOnQ := range map[int]int{400: 0, 480: 48} {
		tones := radiotest.Tones(x[start+guardSamples:][:fftSize], 26)
		onQ := cmplxs.Count(func(tone complex128) bool { return math.Abs(imag(tone)) > 1 }, tones)
		radiotest.Equal(t, fmt.Sprint("SIG-A's tones on Q from sample ", start), onQ, wantOnQ)
	}
}

func TestVHTStreamIsSilentOnlyInItsGaps(t *testing.T) {
	stream := func(samples, gap int) []complex128 { return VHTStream(samples, gap, random.New(1, "traffic")) }
	silent := func(x complex128) bool { return x == 0 }
	full := stream(100_000, 0)
	radiotest.Near(t, "power", radiotest.Power(full), 1, 0.02)
	radiotest.Near(t, "silent samples", float64(cmplxs.Count(silent, full)), 0, 5)
	radiotest.Equal(t, "a shorter stream starts alike", slices.Equal(stream(5000, 0), full[:5000]), true)
	// A packet lasts about 3,000 samples on average.
	radiotest.Near(t, "silent share", float64(cmplxs.Count(silent, stream(100_000, 3000)))/100_000, 0.5, 0.06)
}
