// Package tsne lays vectors out in the plane so that neighbours stay together, by exact t-SNE
// (van der Maaten and Hinton, JMLR 9, 2008). Its time and memory grow with the square of their number.
package tsne

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rf-exp.example/rf-exp.git/sdk/random"
)

// Perplexity is about the number of neighbours that each vector attends to, if there are enough.
const Perplexity = 30

const (
	steps            = 400
	exaggeratedSteps = 100
	exaggeration     = 12
	learningRate     = 50
)

type point = [2]float64

// Layout returns a place for each of some finite vectors, to two decimals.
func Layout(vectors [][]float32, seed uint64) [][2]float32 {
	n, draw := len(vectors), random.New(seed, "t-SNE")
	places, gradient, velocity, gains := make([]point, n), make([]point, n), make([]point, n), make([]point, n)
	for i := range places {
		places[i], gains[i] = point{1e-4 * draw.NormFloat64(), 1e-4 * draw.NormFloat64()}, point{1, 1}
	}
	joint := affinities(vectors)
	for step := 0; step < steps && n > 1; step++ {
		pull, momentum := 1.0, 0.8
		if step < exaggeratedSteps {
			pull, momentum = exaggeration, 0.5
		}
		findGradient(gradient, places, joint, pull)
		for i := range places {
			for k, slope := range gradient[i] {
				if slope*velocity[i][k] < 0 {
					gains[i][k] += 0.2
				} else {
					gains[i][k] = max(0.01, 0.8*gains[i][k])
				}
				velocity[i][k] = momentum*velocity[i][k] - learningRate*gains[i][k]*slope
				places[i][k] += velocity[i][k]
			}
		}
	}
	rounded := make([][2]float32, n)
	for i, p := range places {
		rounded[i] = [2]float32{float32(math.Round(100*p[0]) / 100), float32(math.Round(100*p[1]) / 100)}
	}
	return rounded
}

// findGradient is the paper's equation 5, with the attraction multiplied by pull.
func findGradient(gradient, places []point, joint [][]float64, pull float64) {
	attraction, repulsion, total := make([]point, len(places)), make([]point, len(places)), 0.0
	for i, here := range places {
		var ax, ay, rx, ry, sum float64
		for j, p := range joint[i][:i] {
			dx, dy := here[0]-places[j][0], here[1]-places[j][1]
			kernel := 1 / (1 + dx*dx + dy*dy)
			a, r := p*kernel, kernel*kernel
			ax, ay, rx, ry, sum = ax+a*dx, ay+a*dy, rx+r*dx, ry+r*dy, sum+kernel
			attraction[j][0] -= a * dx
			attraction[j][1] -= a * dy
			repulsion[j][0] -= r * dx
			repulsion[j][1] -= r * dy
		}
		attraction[i], repulsion[i], total = point{ax, ay}, point{rx, ry}, total+2*sum
	}
	for i := range gradient {
		for k := range gradient[i] {
			gradient[i][k] = 4 * (pull*attraction[i][k] - repulsion[i][k]/total)
		}
	}
}

// affinities gives the paper's joint probabilities. Only those below the diagonal count.
func affinities(vectors [][]float32) [][]float64 {
	n := len(vectors)
	rows := make([][]float64, n)
	for i, vector := range vectors {
		rows[i] = make([]float64, n)
		rows[i][i] = math.Inf(1)
		for j, other := range vectors[:i] {
			squares := 0.0
			for k, value := range vector {
				gap := float64(value) - float64(other[k])
				squares += gap * gap
			}
			rows[i][j], rows[j][i] = squares, squares
		}
	}
	for i := 0; i < n && n > 1; i++ {
		rows[i] = neighbourhood(rows[i], max(1, min(Perplexity, float64(n-1)/3)))
	}
	for i := range rows {
		for j := range i {
			rows[i][j] = (rows[i][j] + rows[j][i]) / float64(2*n)
		}
	}
	return rows
}

// neighbourhood turns squared distances into the Gaussian weights that have a given perplexity.
func neighbourhood(squares []float64, perplexity float64) []float64 {
	floats.AddConst(-floats.Min(squares), squares)
	weights := make([]float64, len(squares))
	// The bisection is on the log of the precision, over all that float32 vectors could need.
	for low, high := -200.0, 200.0; high-low > 1e-3; {
		middle := (low + high) / 2
		precision, sum, energy := math.Exp(middle), 0.0, 0.0
		for j, square := range squares {
			if weights[j] = 0; precision*square < 30 {
				weights[j] = math.Exp(-precision * square)
				sum, energy = sum+weights[j], energy+weights[j]*precision*square
			}
		}
		floats.Scale(1/sum, weights)
		if math.Log(sum)+energy/sum > math.Log(perplexity) {
			low = middle
		} else {
			high = middle
		}
	}
	return weights
}
