package channel

import (
	"fmt"
	"math/cmplx"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/radiotest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// modelB checks the formulas on a second table.
var modelB = IndoorModel{
	delaysNs: []float64{0, 10, 20, 30, 40, 50, 60, 70, 80},
	clusters: []cluster{
		{0, []float64{0, -5.4, -10.8, -16.2, -21.7}, 4.3, 14.4},
		{2, []float64{-3.2, -6.3, -9.4, -12.5, -15.6, -18.7, -21.8}, 118.4, 25.2},
	},
	breakpointM: 5, riceK: 1,
	nearShadowingDB: 3, farShadowingDB: 4,
}

// office has six antennas half a wavelength apart.
func office(model IndoorModel, distanceM float64) Room {
	return Room{Model: model, CarrierHz: 5e9, DistanceM: distanceM, Antennas: 6, SpacingM: LightSpeed / 5e9 / 2}
}

// moments measures E[gain(m)·conj(gain(n))] for each tap.
func moments(room Room, m, n int) []complex128 {
	const draws = 10_000
	f, rng, sums := room.fading(), random.New(1, "gains"), make([]complex128, len(room.Model.delaysNs))
	for range draws {
		for tap, gains := range f.drawGains(rng) {
			sums[tap] += gains[m] * cmplx.Conj(gains[n]) / draws
		}
	}
	return sums
}

func TestDelaySpread(t *testing.T) {
	for _, want := range []struct {
		model           IndoorModel
		power, spreadNs float64
	}{{modelB, 2.334, 15.65}, {ModelD, 5.538, 50.16}} {
		radiotest.Near(t, "the table's power", want.model.totalPower(), want.power, 0.001)
		for _, distanceM := range []float64{3.8, 20} {
			var powers []float64
			total := 0.0
			for _, moment := range moments(office(want.model, distanceM), 4, 4) {
				powers, total = append(powers, real(moment)), total+real(moment)
			}
			radiotest.Near(t, "mean power", total, 1, 0.015)
			radiotest.Near(t, "rms delay spread, ns", stat.PopStdDev(want.model.delaysNs, powers), want.spreadNs, want.spreadNs/100)
		}
	}
}

func TestClusterCorrelation(t *testing.T) {
	clusters := slices.Concat(ModelD.clusters, modelB.clusters)
	for i, want := range [][]complex128{
		{0.193 + 0.500i, -0.131 + 0.095i}, {-0.280 - 0.556i, -0.052 + 0.303i}, {-0.757 - 0.264i, 0.609 + 0.285i},
		{0.753 + 0.180i, 0.393 + 0.205i}, {-0.729 + 0.404i, 0.456 - 0.465i},
	} {
		radiotest.StartsNear(t, fmt.Sprint("cluster ", i), []complex128{clusters[i].correlation(0.5), clusters[i].correlation(1)}, want, 0.001)
	}
}

func TestMeasuredAntennaCorrelation(t *testing.T) {
	const d1, d1Apart = 0.193 + 0.500i, -0.131 + 0.095i
	sight := cmplx.Rect(1, 2.2214) // π·sin 45°
	for _, c := range []struct {
		what      string
		distanceM float64
		tap, m, n int
		want      complex128
	}{
		{"the first cluster alone", 3.8, 5, 1, 0, d1},
		{"its far end", 3.8, 5, 5, 4, d1},
		{"a wavelength apart", 3.8, 5, 4, 2, d1Apart},
		{"the last cluster alone", 3.8, 17, 3, 2, -0.757 - 0.264i},
		{"two thirds line of sight", 3.8, 0, 1, 0, (2*sight + d1) / 3},
		{"beyond the breakpoint", 20, 0, 1, 0, d1},
	} {
		room := office(ModelD, c.distanceM)
		got := moments(room, c.m, c.n)[c.tap] / moments(room, c.n, c.n)[c.tap]
		radiotest.StartsNear(t, c.what, []complex128{got}, []complex128{c.want}, 0.025)
	}
}

func TestPathLossAndShadowing(t *testing.T) {
	for distanceM, wantDB := range map[float64][2]float64{3.8: {58.02, 3}, 100: {66.43 + 35, 5}} {
		room := office(ModelD, distanceM)
		radiotest.Near(t, "path loss", room.pathLossDB(), wantDB[0], 0.005)
		f, rng, losses := room.fading(), random.New(1, "loss"), make([]float64, 10_000)
		for i := range losses {
			losses[i] = f.drawLossDB(rng)
		}
		radiotest.Near(t, "mean loss", stat.Mean(losses, nil), wantDB[0], 0.15)
		radiotest.Near(t, "shadowing", stat.StdDev(losses, nil), wantDB[1], 0.1)
	}
}
