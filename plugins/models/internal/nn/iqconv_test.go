package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// iqDefinition computes a block with tanh and no dropout, and its gradients, term by term. It runs over
// all the taps, so it panics if the block has left out one that meets x.
func iqDefinition(b *iqBlock, x, dy []float32) (y, dx, dw, dBias []float64) {
	y, dx = make([]float64, len(dy)), make([]float64, len(x))
	dw, dBias = make([]float64, len(b.weight.values)), make([]float64, b.out)
	for at := range y {
		window, pool, iq, f := at/b.ySize(), at%b.ySize()/(2*b.out), at/b.out%2, at%b.out
		eachTerm := func(t int, visit func(xi, wi int)) {
			for k := range b.Taps {
				step := t + k - (b.Taps-1)/2
				for i := 0; i < (2-iq)*b.in && step >= 0 && step < b.length; i++ {
					visit(window*b.xSize()+(2*step+iq)*b.in+i, ((k-b.firstTap)*2*b.in+i)*b.out+f)
				}
			}
		}
		winner, best := 0, math.Inf(-1)
		for t := pool * b.Stride; t < pool*b.Stride+b.Pool; t++ {
			z := float64(b.bias.values[f])
			eachTerm(t, func(xi, wi int) { z += float64(x[xi]) * float64(b.weight.values[wi]) })
			if z > best {
				winner, best = t, z
			}
		}
		y[at] = math.Tanh(best)
		dz := float64(dy[at]) * (1 - y[at]*y[at])
		dBias[f] += dz
		eachTerm(winner, func(xi, wi int) {
			dx[xi] += dz * float64(b.weight.values[wi])
			dw[wi] += dz * float64(x[xi])
		})
	}
	return y, dx, dw, dBias
}

func randomIQBlock(t *testing.T, r *rand.Rand, longest, channels int) *iqBlock {
	t.Helper()
	length := 1 + r.IntN(longest)
	c := IQConv{
		Filters: 1 + r.IntN(20), Taps: 1 + r.IntN(70), Activation: Tanh,
		Pool: 1 + r.IntN(min(length, 12)), Stride: 1 + r.IntN(12),
	}
	built, err := c.build(site{input: sdk.Shape{length, 2, 1 + r.IntN(channels)}, convention: PyTorch})
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range built.parameters() {
		w.allocate(new(pass), true)
		w.gradient = normal(r, len(w.values))
	}
	return built.(*iqBlock)
}

func TestIQBlockFollowsTheDefinitionOnEveryRing(t *testing.T) {
	r := random.New(1, "blocks")
	for i := range 36 {
		b := randomIQBlock(t, r, []int{150, 12, 40}[i%3], []int{3, 70, 9}[i%3])
		rows := 1 + r.IntN([]int{30, 27, 18}[i%3])
		x, dy := normal(r, rows*b.xSize()), normal(r, rows*b.ySize())
		wantY, wantDx, wantDw, wantDBias := iqDefinition(b, x, dy)

		whole, points := b.tile(span{0, b.rows()})
		factored := ring{(ceilDiv(b.taps, kernel.Points) + r.IntN(3)) * kernel.Points, true}
		for _, plan := range []iqPlan{{ring{points: points}, []iqTile{whole}}, {factored, b.cover(factored.points)}} {
			for _, set := range kernel.Supported() {
				t.Run(fmt.Sprintf("%v %v %s", b.iqGeometry, plan.ring, set.Name), func(t *testing.T) {
					b.spectra = iqSpectra{iqGeometry: b.iqGeometry, iqPlan: plan}
					p := &pass{Set: set, rows: rows, training: true, version: 1}
					for way, sparse := range []*sparseGradient{nil, nil, {}} {
						b.sparse = sparse
						expectClose(t, "y", b.forward(p, x), wantY, 1)
						if dx := b.backward(p, x, append([]float32{}, dy...), way == 0); way == 0 {
							expectClose(t, "dx", dx, wantDx, 1)
						}
						expectClose(t, "dw", b.weight.gradient, wantDw, 1)
						expectClose(t, "dBias", b.bias.gradient, wantDBias, 1)
						clear(b.weight.gradient)
					}
				})
			}
		}
	}
}
