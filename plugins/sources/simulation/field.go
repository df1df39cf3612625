package simulation

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/cmplxs"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/cellular"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/channel"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/lte"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/wifi"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// fieldSeconds is the length of the loop that each recording of the preset "field" plays.
const fieldSeconds = 2e-3

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// fieldCells draws how busy a cell is. Idle and full cells are both common.
func fieldCells(leastLoad float64, rng *rand.Rand) (c waveform.Cells) {
	c.Cellular.Load = max(leastLoad, min(1, interval{-0.4, 1.7}.draw(rng)))
	c.Cellular.ControlLoad = max(0, min(1, interval{-0.2, 1.2}.draw(rng)))
	c.Cellular.Modulation = oneOf(rng, "qpsk", "16qam", "64qam")
	c.LTE.Subframe5, c.NR.AdditionalDMRS, c.NR.CDMGroups = oneOf(rng, "filled", "empty"), rng.IntN(4), 1+rng.IntN(2)
	return c
}

// fieldProtocols each draw fieldSeconds of their signal, at its own rate.
var fieldProtocols = []struct {
	prefix, label string
	loop          func(carrierHz float64, rng *rand.Rand) []complex128
}{
	{"4G", "4G", func(_ float64, rng *rand.Rand) []complex128 {
		cell := fieldCells(0, rng).DrawLTE(oneOf(rng, 6, 15, 25, 25, 50, 75, 100), 1+rng.IntN(3), rng)
		first := rng.IntN(cellular.Subframes)
		x := cell.Subframes(first, fieldSeconds*1000, rng)
		if second := cell.(lte.Cell); rng.IntN(2) == 0 {
			// An idle cell three IDs on has its pilots where a second antenna port would.
			second.ID, second.Traffic = (second.ID+3)%lte.CellIDs, cellular.Traffic{}
			cmplxs.AddScaled(x, cmplx.Rect(interval{0.3, 1.2}.draw(rng), within(math.Pi).draw(rng)), second.Subframes(first, fieldSeconds*1000, rng))
		}
		return x
	}},
	{"5G", "5G NR", func(carrierHz float64, rng *rand.Rand) []complex128 {
		// A wider spacing is the 15 kHz signal played faster.
		speed, blocks := oneOf(rng, 1, 1, 1, 1, 1, 1, 2, 2, 4, 8), oneOf(rng, 25, 25, 52, 79, 106)
		if speed > 1 {
			blocks = oneOf(rng, 24, 32, 51)
		}
		cell := fieldCells(0.05, rng).DrawNR(blocks, int64(carrierHz)/int64(speed), rng)
		return cell.Subframes(rng.IntN(cellular.Subframes), speed*(fieldSeconds*1000), rng)
	}},
	{"WiFi", "802.11", func(_ float64, rng *rand.Rand) []complex128 {
		samples, gap := int(fieldSeconds*oneOf(rng, 5e6, 10e6, 20e6, 20e6, 20e6)), oneOf(rng, 0, 200, 320, 680, 2000)
		if rng.IntN(4) == 0 {
			return wifi.VHTStream(samples, gap, rng)
		}
		return wifi.Traffic{RatesMbps: wifi.RatesMbps(), GapSamples: gap}.Loop(samples, rng)
	}},
	{"other", sdk.Unknown, func(_ float64, rng *rand.Rand) []complex128 { return otherSignal(rng) }},
}

// otherSignal draws what is no OFDM: a single carrier with raised-cosine pulses, FM, tones, or a band of noise.
func otherSignal(rng *rand.Rand) []complex128 {
	x, width := make([]complex128, int(fieldSeconds*oneOf(rng, 8e6, 16e6))), oneOf(rng, 1, 2, 2, 4, 5, 8, 10, 16, 32, 100)
	symbols := make([]complex128, len(x)/width)
	oneOf(rng, cellular.QPSK, cellular.QAM16, cellular.QAM64).Fill(symbols, rng)
	kind, rollOff, reach, angle := rng.IntN(8), interval{0.2, 0.5}.draw(rng), 6, 0.0
	for k := range symbols {
		switch kind {
		case 0, 1, 2:
			symbols[k] = complex(rng.NormFloat64(), rng.NormFloat64())
		case 3:
			symbols[k] = complex(real(symbols[k]), 0)
		}
	}
	for n := -reach * width; n <= reach*width; n++ {
		t := float64(n)/float64(width) + 1e-6 // Clear of the pulse's removable poles.
		weight := math.Sin(math.Pi*t) / (math.Pi * t) * math.Cos(math.Pi*rollOff*t) / (1 - 4*rollOff*rollOff*t*t)
		for k, symbol := range symbols {
			x[(k*width+n+len(x))%len(x)] += symbol * complex(weight, 0)
		}
	}
	deviation, turns := oneOf(rng, 0, rng.Float64()), oneOf(rng, 0, rng.IntN(6000)-3000)
	for n := range x {
		if kind == 4 {
			angle += deviation * real(x[n]) / float64(width)
			x[n] = cmplx.Rect(1, angle)
		}
		x[n] *= cmplx.Rect(1, 2*math.Pi*float64(turns*n)/float64(len(x)))
	}
	return x
}

// fieldScene plans the preset "field". All but the signal is drawn alike for every protocol.
func fieldScene(c config, seed uint64) *scene {
	s := newScene()
	for _, p := range fieldProtocols {
		for index := range c.Waveforms {
			name := fmt.Sprintf("%s-%d", p.prefix, index)
			rng := random.New(seed, "field "+name)
			link := channel.Link{
				Transmitter: c.Hardware.draw(seed, name), Receiver: c.Hardware.draw(seed, "receiver "+name),
				CarrierHz: math.Round(interval{700, 3800}.draw(rng)) * 1e6, SampleRateHz: oneOf(rng, c.SampleRatesHz...),
				SignalRMS: powderNoiseRMS * channel.Amplitude(c.SNRDB.draw(rng)), NoiseRMS: powderNoiseRMS,
			}
			spreadS, faults := oneOf(rng, 0, 1, rng.Float64(), rng.Float64())*c.DelaySpreadNs/1e9, oneOf(rng, 0, rng.Float64(), 1)
			link.Paths = channel.TDLC(spreadS).Draw(rng)
			link.Transmitter.ClockErrorPPM *= faults
			link.Receiver.ClockErrorPPM *= faults
			samples := int(math.Round(fieldSeconds * link.SampleRateHz))
			s.add(sdk.Recording{
				Name: name, Samples: int64(samples), Streams: 1, SampleRateHz: link.SampleRateHz, CenterHz: link.CarrierHz,
				Labels: sdk.Labels{"protocol": p.label, "waveform": name},
			}, func() signal {
				payload, loop := random.New(seed, "payload "+name), []complex128(nil)
				for ok := false; !ok; { // A narrow receiver may see nothing of a quiet cell.
					loop, ok = channel.Tune(p.loop(link.CarrierHz, payload), samples)
				}
				reception := link.Receive(loop, random.Seed(seed, "reception "+name))
				return func(out []float32, offset int64, _ float64) { reception.Read(out, offset) }
			})
		}
	}
	return s
}
