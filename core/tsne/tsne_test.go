package tsne

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// clouds gives vectors around five centres in turn.
func clouds(n, width int, scale float64) [][]float32 {
	draw, vectors := random.New(1, "clouds"), make([][]float32, n)
	for i := range vectors {
		for range width {
			vectors[i] = append(vectors[i], float32(scale*draw.NormFloat64()))
		}
		vectors[i][i%5] += float32(10 * scale)
	}
	return vectors
}

func TestCloudsStayApartAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1e-12, 1, 1e12} {
		places := Layout(clouds(150, 10, scale), 1)
		for i, here := range places {
			nearest, least := 0, math.Inf(1)
			for j, there := range places {
				if gap := math.Hypot(float64(here[0]-there[0]), float64(here[1]-there[1])); j != i && gap < least {
					nearest, least = j, gap
				}
			}
			if nearest%5 != i%5 {
				t.Fatalf("scale %g: vector %d lies next to %d, of another cloud", scale, i, nearest)
			}
		}
	}
}

func TestNeighbourhoodHasItsPerplexity(t *testing.T) {
	squares := make([]float64, 200)
	for i := range squares {
		squares[i] = 7 + float64(i*i)
	}
	if got := math.Exp(stat.Entropy(neighbourhood(squares, Perplexity))); math.Abs(got-Perplexity) > 0.1 {
		t.Errorf("got %g", got)
	}
}

func TestFewOrEqualVectorsGetFinitePlaces(t *testing.T) {
	for _, n := range []int{1, 2, 3, 40} {
		for _, place := range Layout(slices.Repeat([][]float32{{1, 2}}, n), 1) {
			if !(math.Hypot(float64(place[0]), float64(place[1])) < 1e6) {
				t.Fatalf("%d vectors: one lies at %v", n, place)
			}
		}
	}
}

func BenchmarkLayout(b *testing.B) {
	vectors := clouds(1000, 256, 1)
	for b.Loop() {
		Layout(vectors, 1)
	}
}
