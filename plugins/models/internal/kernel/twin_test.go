package kernel

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// Repeatable by default. -rapid.seed=0 draws new shapes.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// arena hands out arrays with sentinels around them. Two arenas with one seed give equal arrays.
type arena struct {
	random *rand.Rand
	all    [][]float32
}

const sentinels = 64

// values returns n multiples of 1/8 from -2 to 2. They often tie, and their sums of products are exact.
func (a *arena) values(n int) []float32 {
	whole := slices.Repeat([]float32{12345}, n+2*sentinels)
	a.all = append(a.all, whole)
	values := whole[sentinels : sentinels+n : sentinels+n]
	for i := range values {
		values[i] = float32(a.random.IntN(33)-16) / 8
	}
	return values
}

// withNaN is values, with one of them NaN.
func (a *arena) withNaN(n int) []float32 {
	values := a.values(n)
	values[a.random.IntN(n)] = float32(math.NaN())
	return values
}

// agreesWithTwin draws shapes, and checks that a call leaves every array and sentinel on each
// instruction set as it does in plain Go.
func agreesWithTwin(t *testing.T, tolerance float64, draw func(t *rapid.T) func(*Set, *arena)) {
	sets := Supported()
	for _, set := range sets[:len(sets)-1] {
		t.Run(set.Name, rapid.MakeCheck(func(t *rapid.T) {
			call, seed := draw(t), rapid.Uint64().Draw(t, "seed")
			got, want := arena{random: rand.New(rand.NewPCG(seed, 0))}, arena{random: rand.New(rand.NewPCG(seed, 0))}
			call(set, &got)
			call(sets[len(sets)-1], &want)
			for array := range want.all {
				for i, w := range want.all[array] {
					g, w := float64(got.all[array][i]), float64(w)
					if math.IsNaN(g) != math.IsNaN(w) || math.Abs(g-w) > tolerance {
						t.Fatalf("array %d holds %g at %d, and the twin's holds %g", array, g, i-sentinels, w)
					}
				}
			}
		}))
	}
}

// size draws evenly from 1 to most. rapid's own ranges favour small numbers, which fill no vector.
func size(t *rapid.T, name string, most int) int {
	return 1 + rand.New(rand.NewPCG(rapid.Uint64().Draw(t, name), uint64(most))).IntN(most)
}
