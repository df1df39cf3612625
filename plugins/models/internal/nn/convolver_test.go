package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func normal(r *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(r.NormFloat64())
	}
	return values
}

// definition computes a convolution and its gradients term by term.
func definition(g geometry, x, w, dz []float32) (z, dx, dw []float64) {
	z, dx, dw = make([]float64, len(dz)), make([]float64, len(x)), make([]float64, len(w))
	for t := range g.length {
		for j := range w {
			xi, zi := t*g.in+j/g.out, t*g.out+j%g.out
			z[zi] += float64(x[xi]) * float64(w[j])
			dx[xi] += float64(dz[zi]) * float64(w[j])
			dw[j] += float64(dz[zi]) * float64(x[xi])
		}
	}
	return z, dx, dw
}

// expectClose wants got to be factor*want, within a few roundings of the largest value.
func expectClose(t *testing.T, name string, got []float32, want []float64, factor float64) {
	t.Helper()
	var worst, largest float64
	for i, w := range want {
		worst, largest = max(worst, math.Abs(float64(got[i])/factor-w)), max(largest, math.Abs(w))
	}
	if !(worst <= 1e-5*largest) {
		t.Errorf("%s is off by %g, among values up to %g", name, worst, largest)
	}
}

func TestConvolversFollowTheDefinition(t *testing.T) {
	r := random.New(1, "shapes")
	shapes := []geometry{{9, 64, 32, 500}, {9, 16, 16, 1200}, {1, 1, 1, 1}, {kernel.Points, 3, 2, 5}}
	for range 12 {
		shapes = append(shapes, geometry{1 + r.IntN(24), 1 + r.IntN(40), 1 + r.IntN(40), 1 + r.IntN(200)})
	}
	for _, g := range shapes {
		x, w, dz := normal(r, g.xSize()), normal(r, g.taps*g.in*g.out), normal(r, g.zSize())
		wantZ, wantDx, wantDw := definition(g, x, w, dz)
		for _, set := range kernel.Supported() {
			for _, c := range []convolver{&direct{geometry: g}, newSpectral(g)} {
				t.Run(fmt.Sprintf("%v %s %T", g, set.Name, c), func(t *testing.T) {
					p, s := &pass{Set: set, training: true}, new(scratch)
					z, dx, dw := normal(r, len(dz)), normal(r, len(x)), normal(r, len(w))
					c.prepare(p, w)
					c.forward(p, s, z, x)
					c.backward(p, s, nil, x, dz, false)
					c.backward(p, s, dx, x, dz, true)
					c.weightGradient(p, s, dw)
					expectClose(t, "z", z, wantZ, 1)
					expectClose(t, "dx", dx, wantDx, 1)
					expectClose(t, "the sum of two dw", dw, wantDw, 2)
				})
			}
		}
	}
}
