package channel

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/blas/gonum"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// The memory that an [ArrayReception] takes for each sample, and after [ArrayReception.Expand] for each
// sample of each antenna.
const (
	CompactBytes  = 4
	ExpandedBytes = 8
)

const (
	// sentUnit is amplitude 1 as an integer. That leaves 18 dB of headroom, and rounds 80 dB below the signal.
	sentUnit = 4096
	// stretchSamples bounds the samples that are worked on at once, so that they stay in the first cache.
	stretchSamples = 512
)

// ArrayReception is a recording by several antennas, at any SNR. Reads may overlap in time.
type ArrayReception struct {
	// sent holds the I and Q that reach the room. expanded replaces it with what the antennas receive.
	sent     [][2]int16
	expanded []float32

	echoes      [][echoTaps]complex128
	jitters     [][jitterSamples]iq
	jitterStart int64
	mixers      []mixer
	signalRMS   float64
	seed        uint64
}

func (a *Array) newReception(sent []complex128, echoes [][echoTaps]complex128, seed uint64) *ArrayReception {
	r := &ArrayReception{
		sent:        make([][2]int16, len(sent)),
		echoes:      echoes,
		jitters:     a.jitters,
		jitterStart: random.New(seed, "jitter").Int64N(jitterSamples),
		signalRMS:   math.Sqrt(receivedPower(sent, echoes)),
		seed:        seed,
	}
	quantize := func(x float64) int16 {
		return int16(max(math.MinInt16, min(math.RoundToEven(x*sentUnit), math.MaxInt16)))
	}
	for n, x := range sent {
		r.sent[n] = [2]int16{quantize(real(x)), quantize(imag(x))}
	}
	for _, receiver := range a.link.Receivers {
		r.mixers = append(r.mixers, receiver.mixer(r.signalRMS))
	}
	return r
}

// Expand applies the channel once and for all. Reads then give the same bytes several times faster.
// It must not overlap with a read.
func (r *ArrayReception) Expand() {
	r.expanded = make([]float32, (len(r.sent)-echoTaps+1)*2*len(r.echoes))
	r.propagate(r.expanded, 0)
	r.sent = nil
}

// Read fills out, of the shape {samples, 2, antennas}, from the sample at offset on. The noise lies snrDB
// below the recording's mean power over the antennas, and each SNR has its own.
func (r *ArrayReception) Read(out []float32, offset int64, snrDB float64) {
	signal := out
	if r.expanded != nil {
		signal = r.expanded[offset*2*int64(len(r.echoes)):]
	} else {
		r.propagate(out, offset)
	}
	r.mix(out, signal, offset, snrDB)
}

// scratch is propagate's working memory. It is pooled, since garbage would let the heap double.
type scratch struct {
	sent     [stretchSamples + echoTaps - 1]complex64
	received [stretchSamples]complex64
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// propagate fills out with the signal after each antenna's echoes and phase noise. Every sample is
// summed in the same order wherever a stretch starts.
func (r *ArrayReception) propagate(out []float32, offset int64) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	antennas := len(r.echoes)
	for len(out) > 0 {
		count := min(stretchSamples, len(out)/(2*antennas))
		for n, x := range r.sent[offset:][:count+echoTaps-1] {
			s.sent[n] = complex(float32(x[0])/sentUnit, float32(x[1])/sentUnit)
		}
		for antenna := range antennas {
			received := s.received[:count]
			clear(received)
			for k, weight := range &r.echoes[antenna] {
				gonum.Implementation{}.Caxpy(count, complex64(weight), s.sent[k:], 1, received, 1)
			}
			jitter, start := &r.jitters[antenna], uint64(r.jitterStart+offset)
			for n, x := range received {
				y, at := iq{real(x), imag(x)}.times(jitter[(start+uint64(n))%jitterSamples]), 2*antennas*n+antenna
				out[at], out[at+antennas] = y.i, y.q
			}
		}
		out, offset = out[2*antennas*count:], offset+int64(count)
	}
}

// mix sets out to the signal with noise, after each receiver's mixer. The two slices may be the same.
func (r *ArrayReception) mix(out, signal []float32, offset int64, snrDB float64) {
	noiseRMS := float32(r.signalRMS / Amplitude(snrDB))
	seed := random.Seed(r.seed, "noise", int(math.Float64bits(snrDB)))
	antennas := len(r.mixers)
	var noise [blockSamples]iq
	for len(out) > 0 {
		count := min(blockSamples, len(out)/(2*antennas))
		for antenna, mixer := range r.mixers {
			sharedGaussian().fill(noise[:count], noiseRMS, random.At(seed, uint64(antenna)), uint64(offset))
			for n, added := range noise[:count] {
				at := 2*antennas*n + antenna
				out[at], out[at+antennas] = mixer.apply(iq{signal[at], signal[at+antennas]}.plus(added))
			}
		}
		out, signal, offset = out[2*antennas*count:], signal[2*antennas*count:], offset+int64(count)
	}
}
