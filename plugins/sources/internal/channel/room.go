package channel

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"gonum.org/v1/gonum/cmplxs"
)

// sightDeg is the angle at which the line of sight arrives.
const sightDeg = 45

// Room holds one transmitter and a straight row of antennas, which all stand still.
type Room struct {
	Model     IndoorModel
	CarrierHz float64
	DistanceM float64
	Antennas  int
	SpacingM  float64
}

// pathLossDB is that of free space up to the breakpoint, and grows by 35 dB a decade beyond it.
func (r Room) pathLossDB() float64 {
	freeSpace := 4 * math.Pi * min(r.DistanceM, r.Model.breakpointM) * r.CarrierHz / LightSpeed
	return 20*math.Log10(freeSpace) + 35*math.Log10(max(1, r.DistanceM/r.Model.breakpointM))
}

// fading draws a room's channels. It is safe for concurrent use.
type fading struct {
	room               Room
	riceK, shadowingDB float64
	// mixings holds each cluster's [cluster.mixing], and sight each antenna's turn of the line of sight.
	mixings [][][]complex128
	sight   []complex128
}

func (r Room) fading() fading {
	f := fading{room: r, riceK: r.Model.riceK, shadowingDB: r.Model.nearShadowingDB}
	if r.DistanceM > r.Model.breakpointM {
		f.riceK, f.shadowingDB = 0, r.Model.farShadowingDB
	}
	spacingWavelengths := r.SpacingM * r.CarrierHz / LightSpeed
	for _, c := range r.Model.clusters {
		f.mixings = append(f.mixings, c.mixing(r.Antennas, spacingWavelengths))
	}
	for antenna := range r.Antennas {
		f.sight = append(f.sight, planeWave(float64(antenna)*spacingWavelengths, sightDeg))
	}
	return f
}

// drawLossDB gives the path loss with shadowing, which all antennas share.
func (f fading) drawLossDB(rng *rand.Rand) float64 {
	return f.room.pathLossDB() + f.shadowingDB*rng.NormFloat64()
}

// drawGains gives the gains by [tap][antenna]. Each antenna's mean power over many draws is 1.
func (f fading) drawGains(rng *rand.Rand) [][]complex128 {
	model := f.room.Model
	scale := 1 / math.Sqrt(model.totalPower())
	gains := make([][]complex128, len(model.delaysNs))
	for tap := range gains {
		gains[tap] = make([]complex128, f.room.Antennas)
	}
	independent := make([]complex128, f.room.Antennas)
	for i, c := range model.clusters {
		for n, powerDB := range c.powersDB {
			for antenna, weights := range f.mixings[i] {
				independent[antenna] = rayleigh(scale*Amplitude(powerDB)/math.Sqrt2, rng)
				for k, weight := range weights {
					gains[c.firstTap+n][antenna] += weight * independent[k]
				}
			}
		}
	}
	// The line of sight takes its share of the first tap's power, and adds none.
	sight := scale * Amplitude(model.clusters[0].powersDB[0]) * math.Sqrt(f.riceK)
	cmplxs.AddScaled(gains[0], cmplx.Rect(sight, 2*math.Pi*rng.Float64()), f.sight)
	cmplxs.ScaleReal(1/math.Sqrt(f.riceK+1), gains[0])
	return gains
}
