package cellular

import (
	"math"
	"math/rand/v2"
)

// Traffic says how busy a cell is. The zero value is an idle cell.
type Traffic struct {
	// Load is the share of resource blocks that carry data, 0 to 1.
	Load float64
	// ControlLoad is the share of control channel elements in use, 0 to 1.
	ControlLoad float64
	// Modulation is that of the data.
	Modulation Modulation
}

// Allocate picks a run first..end−1 that holds the given share of units, at a random place.
func Allocate(units int, share float64, rng *rand.Rand) (first, end int) {
	count := int(math.Round(share * float64(units)))
	first = rng.IntN(units - count + 1)
	return first, first + count
}

// Schedule fills one run of resource blocks with data in every symbol of g, and returns its rows.
func (t Traffic) Schedule(g Grid, rng *rand.Rand) (firstRow, endRow int) {
	first, end := Allocate(len(g[0])/BlockRows, t.Load, rng)
	firstRow, endRow = first*BlockRows, end*BlockRows
	for _, symbol := range g {
		t.Modulation.Fill(symbol[firstRow:endRow], rng)
	}
	return firstRow, endRow
}
