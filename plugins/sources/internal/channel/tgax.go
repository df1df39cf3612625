package channel

import (
	"math"
	"math/cmplx"
)

// LightSpeed is in metres a second.
const LightSpeed = 299_792_458

// IndoorModel is one of the clustered channel models of IEEE 802.11 TGn and TGax.
type IndoorModel struct {
	delaysNs []float64
	clusters []cluster
	// Up to breakpointM there is a line of sight, with riceK times the scattered power of the first tap.
	breakpointM, riceK float64
	// The standard deviations of shadowing, up to the breakpoint and beyond it.
	nearShadowingDB, farShadowingDB float64
}

// cluster is a run of taps that arrive from about one direction, measured from the array's broadside.
type cluster struct {
	firstTap              int
	powersDB              []float64
	arrivalDeg, spreadDeg float64
}

// ModelD is a typical office, with an rms delay spread of 50 ns.
var ModelD = IndoorModel{
	delaysNs: []float64{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 110, 140, 170, 200, 240, 290, 340, 390},
	clusters: []cluster{
		{0, []float64{0, -0.9, -1.7, -2.6, -3.5, -4.3, -5.2, -6.1, -6.9, -7.8, -9, -11.1, -13.7, -16.3, -19.3, -23.2}, 158.9, 27.7},
		{10, []float64{-6.6, -9.5, -12.1, -14.7, -17.4, -21.9, -25.5}, 320.2, 31.4},
		{14, []float64{-18.8, -23.2, -25.2, -26.7}, 276.1, 37.4},
	},
	breakpointM: 10, riceK: 2,
	nearShadowingDB: 3, farShadowingDB: 5,
}

// totalPower sums the taps of all clusters.
func (m IndoorModel) totalPower() float64 {
	total := 0.0
	for _, c := range m.clusters {
		for _, powerDB := range c.powersDB {
			total += math.Pow(10, powerDB/10)
		}
	}
	return total
}

// correlation is E[a·b̄] for the gains of two antennas, where a lies so many wavelengths past b:
// the mean of a plane wave's turn over the cluster's Laplacian spread of angles.
func (c cluster) correlation(wavelengths float64) complex128 {
	const steps = 3600
	var sum complex128
	total := 0.0
	for step := range steps {
		offDeg := 360*(float64(step)+0.5)/steps - 180
		weight := math.Exp(-math.Sqrt2 * math.Abs(offDeg) / c.spreadDeg)
		sum += complex(weight, 0) * planeWave(wavelengths, c.arrivalDeg+offDeg)
		total += weight
	}
	return sum / complex(total, 0)
}

// planeWave is the turn of a wave over so many wavelengths along the array.
func planeWave(wavelengths, arrivalDeg float64) complex128 {
	return cmplx.Rect(1, 2*math.Pi*wavelengths*math.Sin(arrivalDeg*math.Pi/180))
}

// mixing returns the lower triangle L for which L·Lᴴ is the antennas' correlation (Cholesky's method).
func (c cluster) mixing(antennas int, spacingWavelengths float64) [][]complex128 {
	const loading = 1e-9 // Keeps the diagonal above 0 where antennas are alike.
	l := make([][]complex128, antennas)
	for m := range l {
		l[m] = make([]complex128, m+1)
		for n := range l[m] {
			rest := c.correlation(float64(m-n) * spacingWavelengths)
			for k := range n {
				rest -= l[m][k] * cmplx.Conj(l[n][k])
			}
			if n < m {
				l[m][n] = rest / l[n][n]
			} else {
				l[m][n] = complex(math.Sqrt(real(rest)+loading), 0)
			}
		}
	}
	return l
}
