package channel

import (
	"math"
	"sync"

	"rf-exp.example/rf-exp.git/sdk/random"
)

const (
	noiseRadii  = 1 << 12
	noiseAngles = 1 << 10
)

// gaussian turns random bits into complex Gaussian noise of unit power. It is the Box-Muller method with
// both factors looked up: one of 4,096 equally likely rings, and one of 1,024 angles.
type gaussian struct {
	radii  [noiseRadii]float32
	angles [noiseAngles]iq
}

var sharedGaussian = sync.OnceValue(func() *gaussian {
	// A squared radius is −ln u for a uniform u. Each ring takes its mean, so the power is exact.
	integral := func(u float64) float64 { return u - u*math.Log(u) }
	var g gaussian
	for ring := 1; ring < noiseRadii; ring++ {
		from, to := float64(ring)/noiseRadii, float64(ring+1)/noiseRadii
		g.radii[ring] = float32(math.Sqrt((integral(to) - integral(from)) * noiseRadii))
	}
	for i := range g.angles {
		g.angles[i] = phasor((float64(i) + 0.5) / noiseAngles)
	}
	return &g
})

// fill sets noise[n] from the bits at position+n of the seed's stream.
func (g *gaussian) fill(noise []iq, rms float32, seed, position uint64) {
	for n := range noise {
		bits := random.At(seed, position+uint64(n))
		ring := bits % noiseRadii
		radius := g.radii[ring]
		if ring == 0 { // The outermost ring has no end, so it is computed: the tail is not cut short.
			radius = float32(math.Sqrt(-math.Log((float64(bits>>32) + 0.5) / (noiseRadii << 32))))
		}
		noise[n] = g.angles[bits/noiseRadii%noiseAngles].scaled(radius * rms)
	}
}
