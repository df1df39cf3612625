package calibrate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

const (
	// foldedWidth keeps the distance far cheaper than the network, and its fit to a few thousand numbers.
	foldedWidth = 64
	// ridge is the share of the mean variance that is added in every direction.
	ridge = 0.01
	// nearby is the share of the way to the next class within which a window is never novel, however alike
	// the validation windows were. It is leastDistance in the whitened space.
	nearby, leastDistance = 0.1, 2
)

// Novelty is the logarithm of a window's least squared Mahalanobis distance from a class, under one
// covariance for all (Lee and others, 2018).
type Novelty struct {
	// Whitening is a lower triangle, row by row. Means holds each class's, whitened.
	Whitening []float32 `json:"whitening"`
	Means     []float32 `json:"means"`
	// Threshold is the most novelty that a known window may have.
	Threshold float64 `json:"threshold"`
}

// fold sums an embedding's values into at most foldedWidth.
func fold(room *[foldedWidth]float32, logits, embedding []float32) []float32 {
	if len(embedding) == 0 {
		embedding = logits
	}
	for i, value := range embedding {
		room[i%foldedWidth] += value
	}
	return room[:min(foldedWidth, len(embedding))]
}

func (n *Novelty) whiten(room *[foldedWidth]float32, vector []float32) []float32 {
	rows := n.Whitening
	for i := range vector {
		var sum float32
		for k, weight := range rows[:i+1] {
			sum += weight * vector[k]
		}
		room[i], rows = sum, rows[i+1:]
	}
	return room[:len(vector)]
}

func (n *Novelty) of(vector []float32) float64 {
	var room [foldedWidth]float32
	white, least := n.whiten(&room, vector), float32(math.MaxFloat32)
	for mean := range slices.Chunk(n.Means, len(white)) {
		var distance float32
		for i, value := range white {
			distance += (value - mean[i]) * (value - mean[i])
		}
		if distance < least {
			least = distance
		}
	}
	return math.Log1p(float64(least))
}

// fitNovelty takes the threshold from windows that were left out of a fit, a quarter at a time, since a
// fit finds its own windows too usual.
func fitNovelty(windows []Window, unknownShare float64) *Novelty {
	const folds = 4
	var novelties []float64
	for k := range folds {
		from, to := k*len(windows)/folds, (k+1)*len(windows)/folds
		others := fitClasses(slices.Concat(windows[:from], windows[to:]))
		for _, w := range windows[from:to] {
			novelties = append(novelties, others.of(w.Vector))
		}
	}
	slices.Sort(novelties)
	n := fitClasses(windows)
	n.Threshold = max(stat.Quantile(1-unknownShare, stat.Empirical, novelties, nil), math.Log1p(leastDistance*leastDistance))
	return n
}

func fitClasses(windows []Window) *Novelty {
	width, classes := len(windows[0].Vector), len(windows[0].Logits)
	counts, means := make([]float64, classes), mat.NewDense(classes, width, nil)
	for _, w := range windows {
		counts[w.Class]++
		for i, mean := range means.RawRowView(int(w.Class)) {
			means.Set(int(w.Class), i, mean+(float64(w.Vector[i])-mean)/counts[w.Class])
		}
	}
	covariance, deviation := mat.NewSymDense(width, nil), mat.NewVecDense(width, nil)
	for _, w := range windows {
		for i, mean := range means.RawRowView(int(w.Class)) {
			deviation.SetVec(i, float64(w.Vector[i])-mean)
		}
		covariance.SymRankOne(covariance, 1/float64(len(windows)), deviation)
	}
	added := ridge*covariance.Trace()/float64(width) + math.Pow(nearby/leastDistance*leastGap(means), 2) + 1e-9*(1+mat.Norm(means, 2))
	for i := range width {
		covariance.SetSym(i, i, covariance.At(i, i)+added)
	}
	var factors mat.Cholesky
	var lower mat.TriDense
	factors.Factorize(covariance) // The ridge makes it positive definite, and well conditioned.
	factors.LTo(&lower)
	_ = lower.InverseTri(&lower)
	n := &Novelty{}
	for i := range width {
		for k := range i + 1 {
			n.Whitening = append(n.Whitening, float32(lower.At(i, k)))
		}
	}
	for class, count := range counts {
		var mean, white [foldedWidth]float32
		for i, value := range means.RawRowView(class) {
			mean[i] = float32(value)
		}
		if count > 0 {
			n.Means = append(n.Means, n.whiten(&white, mean[:width])...)
		}
	}
	return n
}

// leastGap is the least distance between two rows.
func leastGap(means *mat.Dense) float64 {
	least := math.MaxFloat32
	for i := range means.RawMatrix().Rows {
		for k := range i {
			least = min(least, floats.Distance(means.RawRowView(i), means.RawRowView(k), 2))
		}
	}
	return least
}
