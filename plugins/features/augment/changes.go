package augment

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/cmplxs"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep"
	"rf-exp.example/rf-exp.git/sdk"
)

// within draws evenly from -bound to bound.
func within(bound float64, draw *rand.Rand) float64 { return bound * (2*draw.Float64() - 1) }

func amplitude(dB float64) float64 { return math.Pow(10, dB/20) }

func gaussian(rms float64, draw *rand.Rand) complex128 {
	return complex(draw.NormFloat64()*rms/math.Sqrt2, draw.NormFloat64()*rms/math.Sqrt2)
}

type phase struct{ MaxDeg float64 }

func (p phase) apply(w *iqstep.Work, _ sdk.Row, shared, _ *rand.Rand) {
	cmplxs.Scale(cmplx.Rect(1, within(p.MaxDeg, shared)*math.Pi/180), w.X)
}

type gain struct{ MaxDB float64 }

func (g gain) apply(w *iqstep.Work, _ sdk.Row, shared, _ *rand.Rand) {
	cmplxs.ScaleReal(amplitude(within(g.MaxDB, shared)), w.X)
}

type carrierOffset struct{ MaxHz float64 }

func (carrierOffset) needsRate() {}

func (c carrierOffset) apply(w *iqstep.Work, row sdk.Row, shared, _ *rand.Rand) {
	iqstep.Turn(w.X, 2*math.Pi*within(c.MaxHz, shared)/row.SampleRateHz)
}

type noise struct{ MinSNRDB, MaxSNRDB float64 }

func (n noise) apply(w *iqstep.Work, _ sdk.Row, shared, own *rand.Rand) {
	level := math.Sqrt(w.Power()) / amplitude(n.MinSNRDB+(n.MaxSNRDB-n.MinSNRDB)*shared.Float64())
	for i := range w.X {
		w.X[i] += gaussian(level, own)
	}
}

type timeShift struct{ MaxSamples int }

func (t timeShift) apply(w *iqstep.Work, _ sdk.Row, shared, _ *rand.Rand) {
	shift, before := shared.IntN(2*t.MaxSamples+1)-t.MaxSamples, w.Complex(len(w.X))
	copy(before, w.X)
	if clear(w.X); shift >= 0 {
		copy(w.X[min(shift, len(w.X)):], before)
	} else {
		copy(w.X, before[min(-shift, len(before)):])
	}
}

type multipath struct {
	Paths         int
	DelaySpreadNs float64
}

func (multipath) needsRate() {}

// apply sums Rayleigh paths of equal mean power. All but the first come a whole number of samples late,
// drawn from an exponential distribution.
func (m multipath) apply(w *iqstep.Work, row sdk.Row, _, own *rand.Rand) {
	sum := w.Complex(len(w.X))
	for path := range m.Paths {
		delay := 0
		if path > 0 {
			delay = int(min(float64(len(sum)), math.Ceil(own.ExpFloat64()*m.DelaySpreadNs*1e-9*row.SampleRateHz)))
		}
		cmplxs.AddScaled(sum[delay:], gaussian(1, own), w.X[:len(sum)-delay])
	}
	if level := real(cmplxs.Dot(sum, sum)); level > 0 {
		cmplxs.ScaleRealTo(w.X, math.Sqrt(w.Power()*float64(len(sum))/level), sum)
	}
}
