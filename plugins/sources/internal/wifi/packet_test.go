package wifi

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/cmplxs"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func TestScrambler(t *testing.T) {
	radiotest.Equal(t, "pilot polarity", radiotest.Hex(pilotFlips[:32]), "0ef2c902")
	radiotest.Equal(t, "state 93", radiotest.Hex(scramble(make([]byte, 32), 93)), "6c19a9cf")
}

// The worked example of IEEE 802.11a-1999, annex G.
func TestAnnexG(t *testing.T) {
	payload, err := hex.DecodeString("0402002e006008cd37a60020d6013cf1006008ad3baf00004a6f792c2062726967687420737061726b206f6620646976696e" +
		"6974792c0a4461756768746572206f6620456c797369756d2c0a466972652d696e73697265642077652074726561da5799ed")
	if err != nil {
		t.Fatal(err)
	}
	p := packet{rate: rates[36], payload: payload, scrambler: 93}
	for _, field := range []struct {
		bits []byte
		rate rate
		want string
	}{
		{signalBits(p.rate, len(payload)), rates[6], "b13000 d1a1023e7000 94d014832494"},
		{p.dataBits(), p.rate, "6c19898f6821 2b08a1f09db5 77f0efc47300"},
	} {
		coded := encode(field.bits, field.rate.keep)[:legacyTones.dataTones*field.rate.toneBits]
		got := fmt.Sprintf("%.12s %.12s %.12s", radiotest.Hex(field.bits), radiotest.Hex(coded), radiotest.Hex(interleave(coded, field.rate.toneBits, legacyTones.columns)))
		radiotest.Equal(t, "plain, coded and interleaved", got, field.want)
	}

	x := p.samples()
	radiotest.Equal(t, "samples", len(x), 881)
	cmplxs.ScaleReal(math.Sqrt(52)/fftSize, x)
	for start, want := range map[int][]complex128{
		0:   {0.023 + 0.023i, -0.132 + 0.002i, -0.013 - 0.079i, 0.143 - 0.013i, 0.092},
		160: {-0.055 + 0.023i, 0.012 - 0.098i, 0.092 - 0.106i, -0.092 - 0.115i, -0.003 - 0.054i},
		192: {0.156, -0.005 - 0.120i, 0.040 - 0.111i, 0.097 + 0.083i, 0.021 + 0.028i},
		320: {0.109, 0.033 - 0.044i, -0.002 - 0.038i, -0.081 + 0.084i, 0.007 - 0.100i},
		400: {-0.139 + 0.050i, 0.004 + 0.014i, 0.011 - 0.100i, -0.097 - 0.020i, 0.062 + 0.081i},
		876: {-0.042 + 0.026i, 0.041 + 0.009i, 0.028 - 0.076i, -0.038 - 0.068i, -0.006 + 0.005i},
	} {
		radiotest.StartsNear(t, fmt.Sprint("from sample ", start), x[start:], want, 0.001)
	}
}

func TestEveryRate(t *testing.T) {
	for mbps, signal := range map[int]string{6: "d", 9: "f", 12: "5", 18: "7", 24: "9", 36: "b", 48: "1", 54: "3"} {
		p := randomPacket(rates[mbps], 1000, random.New(1, "payload"))
		radiotest.Equal(t, "RATE", radiotest.Hex(signalBits(p.rate, len(p.payload)))[:1], signal)
		symbols := int(math.Ceil(8022 / float64(4*mbps))) // A symbol lasts 4 µs at 20 MHz.
		x := p.samples()
		radiotest.Equal(t, fmt.Sprint("samples at ", mbps), len(x), 401+80*symbols)
		radiotest.Near(t, fmt.Sprint("power at ", mbps), radiotest.Power(x), 1, 0.05)
	}
}

func Test64QAMLevels(t *testing.T) {
	for rank, bits := range [][]byte{{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 0}, {1, 1, 0}, {1, 1, 1}, {1, 0, 1}, {1, 0, 0}} {
		got := constellationPoint(slices.Concat(bits, []byte{1, 0, 0})) * complex(math.Sqrt(42), 0)
		radiotest.StartsNear(t, fmt.Sprintf("bits %d", bits), []complex128{got}, []complex128{complex(float64(2*rank-7), 7)}, 1e-12)
	}
}

func TestLoopIsSilentOnlyInItsGaps(t *testing.T) {
	for seed := range uint64(10) {
		for _, gap := range []int{0, 530, 5000} {
			loop := Traffic{RatesMbps: []int{6, 54}, GapSamples: gap}.Loop(50000, random.New(seed, "traffic"))
			silence, longest := 0, 0
			for _, x := range loop {
				if silence++; x != 0 {
					silence = 0
				}
				longest = max(longest, silence)
			}
			slack := min(gap, symbolSamples)
			radiotest.Near(t, fmt.Sprint("longest silence, seed ", seed), float64(longest), float64(gap), float64(1+slack))
		}
	}
}

func TestHeadersMatchRealRadios(t *testing.T) {
	for _, capture := range []struct {
		name, format       string
		mbps, payloadBytes int
	}{
		{"openofdm_conducted_11a_6mbps.dat", "ci16", 6, 138},
		{"openofdm_conducted_11a_24mbps.dat", "ci16", 24, 138},
		{"openofdm_conducted_11a_48mbps.dat", "ci16", 48, 138},
		{"WiFi_air_X310_3123D52_14ft_run1.sigmf-data", "cf64", 18, 1024},
	} {
		x := radiotest.Capture(t, "wifi/"+capture.name, capture.format)[:14000]
		header := func(mbps int) []complex128 {
			return randomPacket(rates[mbps], capture.payloadBytes, random.New(1, "payload")).samples()[trainingSamples:headerSamples]
		}
		received := x[radiotest.Find(x, header(capture.mbps)):]
		// The long training field measures the channel, and SIGNAL must have passed through the same.
		likeness := func(mbps int) float64 {
			gains := func(start int) []complex128 {
				start -= guardSamples / 4 // Clear of the next symbol's earliest echo.
				tones := radiotest.Tones(received[start:][:fftSize], 26)
				return cmplxs.MulConjTo(tones, tones, radiotest.Tones(header(mbps)[start:][:fftSize], 26))
			}
			return radiotest.Correlation(gains(trainingSamples-fftSize), gains(trainingSamples+guardSamples))
		}
		radiotest.Near(t, capture.name, likeness(capture.mbps), 1, 0.07) // No carrier offset is removed.
		radiotest.Near(t, capture.name+" against another rate", likeness(9), 0, 0.8)
	}
}
