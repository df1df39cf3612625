// Package iqmagphase gives paper 1's four input channels.
package iqmagphase

import (
	"context"
	"math"

	"rf-exp.example/rf-exp.git/sdk"
)

// Plugin is the feature `iq-mag-phase`.
var Plugin = sdk.Plugin{
	Name:    "iq-mag-phase",
	Summary: "Gives I, Q, magnitude and wrapped phase (radians) for each sample and stream",
	Schema:  "#Config: {}\n",
	Feature: feature{},
}

type feature struct{}

func (feature) Build(_ context.Context, req sdk.FeatureRequest) (sdk.Step, error) {
	if err := req.RequireIQ(); err != nil {
		return sdk.Step{}, err
	}
	samples, streams := req.Input[0], req.Input[2]
	return sdk.EachWindow(sdk.Shape{samples, 4, streams}, func(_ sdk.Row, in, out []float32) {
		for s := range streams {
			for from, to := s, s; from < len(in); from, to = from+2*streams, to+4*streams {
				i, q := in[from], in[from+streams]
				out[to], out[to+streams] = i, q
				out[to+2*streams] = float32(math.Sqrt(float64(i)*float64(i) + float64(q)*float64(q)))
				out[to+3*streams] = phase(i, q)
			}
		}
	}).Spread(), nil
}

// octants turns an angle in the first octant into the true one, as base + sign*angle. The index has
// bit 0 for |Q| > |I|, bit 1 for a negative I and bit 2 for a negative Q.
var octants = [8]struct{ base, sign float32 }{
	{0, 1}, {math.Pi / 2, -1}, {math.Pi, -1}, {math.Pi / 2, 1},
	{0, -1}, {-math.Pi / 2, 1}, {-math.Pi, 1}, {-math.Pi / 2, -1},
}

// phase is atan2(q, i) to within 1e-6. It has no branch, since noise would mispredict every one.
// The polynomial is Abramowitz and Stegun 4.4.49.
func phase(i, q float32) float32 {
	const signBit = 1 << 31
	iBits, qBits := math.Float32bits(i), math.Float32bits(q)
	iSize, qSize := iBits&^signBit, qBits&^signBit
	t := math.Float32frombits(min(iSize, qSize)) / math.Float32frombits(max(iSize, qSize, 1))
	u := t * t
	v := u * u
	low := (1 - 0.3333314528*u) + v*(0.1999355085-0.1420889944*u)
	high := (0.1065626393 - 0.0752896400*u) + v*(0.0429096138-0.0161657367*u+0.0028662257*v)
	octant := &octants[((iSize-qSize)>>31|iBits>>31<<1|qBits>>31<<2)&7]
	return octant.base + octant.sign*t*(low+v*v*high)
}
