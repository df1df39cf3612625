package nn

import (
	"math"
	"math/cmplx"

	"rf-exp.example/rf-exp.git/plugins/models/internal/kernel"
)

// ring is a circular correlation of any length, as real products:
//
//	z[u] = the sum over k of w[k] * x[(u+k) % points]
//
// A transform takes each of x and w to planes, the planes are multiplied one by one, and the transpose
// of a third transform gives z. A complex bin is three planes, by Gauss's method, and a real bin is one.
type ring struct {
	points int
	// factored rings have a multiple of [kernel.Points] points, and transform them in two stages. The
	// others use one dense matrix, which skips whatever points are absent.
	factored bool
}

// plane is one real part of a bin: 0 for re, 1 for im and 2 for re+im. Plane 0 is the mean.
type plane struct{ bin, part int }

// groups is how many independent matrices make up a factored transform's second stage.
const groups = kernel.Points / 2

// phases is how many short transforms make up a factored transform's first stage.
func (r ring) phases() int { return r.points / kernel.Points }

func (r ring) planeCount() int {
	if r.factored {
		return 3 * r.points / 2
	}
	return r.points + (r.points-1)/2
}

func (r ring) isReal(bin int) bool { return 2*bin%r.points == 0 }

// planes lists the planes. A factored ring's are in groups, by the first stage's bin that they come from.
func (r ring) planes() (all []plane) {
	add := func(first, last, step int) {
		for bin := first; bin <= last; bin += step {
			if all = append(all, plane{bin, 0}); !r.isReal(bin) {
				all = append(all, plane{bin, 1}, plane{bin, 2})
			}
		}
	}
	if !r.factored {
		add(0, r.points/2, 1)
		return all
	}
	add(0, r.points/2, groups)
	all = append(all, plane{0, 1}) // In x and z this one is always 0. It makes the first group as large as the others.
	for group := 1; group < groups; group++ {
		add(group, r.points-1, kernel.Points)
	}
	return all
}

// roots returns exp(2*pi*i*n/points) as a function of n.
func (r ring) roots() func(n int) complex128 {
	table := make([]complex128, r.points)
	for n := range table {
		table[n] = cmplx.Rect(1, 2*math.Pi*float64(n)/float64(r.points))
	}
	return func(n int) complex128 { return table[(n%r.points+r.points)%r.points] }
}

// tabulate returns the matrix {planes, columns} of entry.
func (r ring) tabulate(columns int, entry func(p plane, column int) float64) kernel.Matrix {
	values := make([]float32, 0, r.planeCount()*columns)
	for _, p := range r.planes() {
		for column := range columns {
			values = append(values, kernel.Flush(float32(entry(p, column))))
		}
	}
	return kernel.RowMajor(values, columns)
}

// role tells what a plane holds of its bin's value v, the sum over n of signal[n]*exp(2*pi*i*bin*n/points).
type role func(p plane, v complex128) float64

func (ring) input(p plane, v complex128) float64 {
	return [3]float64{real(v), imag(v), real(v) + imag(v)}[p.part]
}

func (r ring) output(p plane, v complex128) float64 { return r.input(p, cmplx.Conj(v)) }

// filter rests on this, for u = re + i*im:
//
//	Re(u*(a+ib)*(c+id)) = (re+im)*a*c + (im-re)*b*d - im*(a+b)*(c+d)
func (r ring) filter(p plane, v complex128) float64 {
	re, im := real(v)/float64(r.points), -imag(v)/float64(r.points)
	if !r.isReal(p.bin) { // The bin also stands for its mirror image.
		re, im = 2*re, 2*im
	}
	return [3]float64{re + im, im - re, -im}[p.part]
}

// transform takes the rows of a signal to planes, in each column.
type transform struct {
	ring
	rows   int           // of the signal
	matrix kernel.Matrix // {planes, rows}, or if factored the second stage's {planes, 2*phases}
}

// newTransform returns the transform of a signal whose rows lie at the given points. A factored ring
// takes a row for every point instead.
func (r ring) newTransform(partOf role, points []int) transform {
	root := r.roots()
	if !r.factored {
		return transform{r, len(points), r.tabulate(len(points), func(p plane, row int) float64 {
			return partOf(p, root(p.bin*points[row]))
		})}
	}
	// Point phases*a + b is point a of the first stage's transform b. A group reads two rows of each of
	// those: re and im of one bin, or in the first group the two real bins.
	return transform{r, r.points, r.tabulate(2*r.phases(), func(p plane, column int) float64 {
		second, twiddle := column >= r.phases(), root(p.bin*(column%r.phases()))
		switch {
		case p.bin%groups == 0 && second == (p.bin%kernel.Points == 0):
			return 0
		case p.bin%groups != 0 && second:
			twiddle *= 1i
		}
		return partOf(p, twiddle)
	})}
}

// stages views a factored transform's operands group by group. first is the first stage's output.
func (t transform) stages(s *scratch, planes kernel.Matrix, width int) (first, second, grouped kernel.Stack) {
	m := t.phases()
	return kernel.Stack{Matrix: kernel.RowMajor(s.stage.sized(t.points*width), width), Step: 2 * m * width},
		kernel.Stack{Matrix: t.matrix, Step: 3 * m * t.matrix.Row},
		kernel.Stack{Matrix: planes, Step: 3 * m * planes.Row}
}

// analyse sets planes from a signal {rows, width}.
func (t transform) analyse(p *pass, s *scratch, planes kernel.Matrix, signal []float32, width int) {
	if !t.factored {
		p.Gemm(planes, t.matrix, kernel.RowMajor(signal, width),
			kernel.Product{Rows: t.planeCount(), Depth: t.rows, Columns: width})
		return
	}
	m := t.phases()
	first, second, grouped := t.stages(s, planes, width)
	p.Fourier(kernel.RowMajor(first.Data, m*width), kernel.RowMajor(signal, m*width), m*width)
	p.Gemms(groups, grouped, second, first, kernel.Product{Rows: 3 * m, Depth: 2 * m, Columns: width})
}

// synthesise is the transpose of analyse. It sets the signal.
func (t transform) synthesise(p *pass, s *scratch, signal []float32, planes kernel.Matrix, width int) {
	if !t.factored {
		p.Gemm(kernel.RowMajor(signal, width), t.matrix.T(), planes,
			kernel.Product{Rows: t.rows, Depth: t.planeCount(), Columns: width})
		return
	}
	m := t.phases()
	first, second, grouped := t.stages(s, planes, width)
	p.Gemms(groups, first, second.T(), grouped, kernel.Product{Rows: 2 * m, Depth: 3 * m, Columns: width})
	p.FourierTransposed(kernel.RowMajor(signal, m*width), kernel.RowMajor(first.Data, m*width), m*width)
}
