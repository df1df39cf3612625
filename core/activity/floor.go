package activity

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	// margin is the power over the floor that counts as a signal: 2 dB, which an SNR of -2 dB gives.
	margin = 1.6
	// followBlocks is the time constant with which the floor follows idle air.
	followBlocks = 32
	// tileBlocks is the stretch over which levels are compared.
	tileBlocks = 16
	// enoughTiles hold a signature at an SNR of 3 dB so clearly that its absence means noise.
	enoughTiles = 48
	// CoveredSeconds is how long a level with no signature counts as a transmission before it counts as the floor.
	CoveredSeconds = 10
)

// floor is the power of the receiver's noise. It follows idle air alone, so a long carrier never becomes
// the floor. Where levels leave a doubt, the signature of the quietest samples settles it.
type floor struct {
	// power is 0 while nothing but a carrier has been seen.
	power float64
	// fixed says that the user gave the power.
	fixed bool
	// rose is told when a level that counted as a transmission becomes the floor.
	rose func(ratio float64)

	framesPerSecond int
	// wait counts the frames to the next test, and patience is the wait after that.
	wait, patience int
	// covered counts the frames since the floor was last in view, and cover is the highest that the
	// quietest level has been since then, or since the last test.
	covered int
	cover   float64
	// carrier says that the last test found one.
	carrier bool

	quiet []complex128
}

// follow takes in the power of a block of idle air.
func (f *floor) follow(power float64) {
	if !f.fixed && f.power > 0 && power > 0 {
		f.power *= math.Pow(power/f.power, 1.0/followBlocks)
	}
}

// survey looks at the coming samples, and at their blocks' powers, before they are judged. It is called once a frame.
func (f *floor) survey(samples []float32, powers []float64, streams int) {
	levels, silent := tileLevels(powers)
	quietest := slices.Min(levels)
	if f.fixed || math.IsInf(quietest, 1) {
		return
	}
	covered := f.power > 0 && quietest > margin*f.power
	if f.covered++; !covered {
		f.covered = 0
	}
	if f.power > 0 && !covered {
		f.cover = 0
	}
	f.cover = max(f.cover, quietest)
	fell := margin*quietest < f.cover
	if f.wait--; f.wait > 0 && !fell || covered && !fell && f.covered < CoveredSeconds*f.framesPerSecond {
		return
	}

	var quiet []int
	for tile, level := range levels {
		if level < margin*quietest {
			quiet = append(quiet, tile)
		}
	}
	enough := len(quiet) >= enoughTiles
	if covered && !enough {
		return
	}
	threshold := float64(sureEcho)
	if f.carrier || covered {
		threshold = likelyEcho
	}
	found := hasSignature(f.gather(samples, quiet, streams), threshold)
	switch {
	case found && !covered:
		f.power = 0
	case found:
	case !enough && (silent || f.carrier && !fell):
		return
	case covered || f.power == 0:
		if covered && !fell && f.rose != nil {
			f.rose(levels[quiet[0]] / f.power)
		}
		f.power = levels[quiet[0]]
	}
	// A new answer is soon tested again, so that a wrong one does not last.
	if found != f.carrier || !enough && fell {
		f.patience = 0
	}
	f.patience = min(2*f.patience+1, f.framesPerSecond)
	f.carrier, f.cover, f.wait = found, quietest, f.patience
}

// tileLevels gives each tile's mean power. A tile with a block of digital silence says nothing of the
// floor, and gets +Inf.
func tileLevels(powers []float64) (levels []float64, silent bool) {
	for tile := range slices.Chunk(powers, tileBlocks) {
		switch {
		case slices.Contains(tile, 0):
			levels, silent = append(levels, math.Inf(1)), true
		case len(tile) == tileBlocks || len(levels) == 0:
			levels = append(levels, stat.Mean(tile, nil))
		}
	}
	return levels, silent
}

// gather joins the first stream's samples of some tiles.
func (f *floor) gather(samples []float32, tiles []int, streams int) []complex128 {
	f.quiet = f.quiet[:0]
	size := tileBlocks * blockSamples * 2 * streams
	for _, tile := range tiles {
		for n := tile * size; n < min((tile+1)*size, len(samples)); n += 2 * streams {
			f.quiet = append(f.quiet, complex(float64(samples[n]), float64(samples[n+streams])))
		}
	}
	return f.quiet
}
