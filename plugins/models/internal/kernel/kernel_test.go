package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestGemm(t *testing.T) {
	agreesWithTwin(t, 0, func(t *rapid.T) func(*Set, *arena) {
		p := Product{
			Rows: size(t, "rows", 40), Depth: size(t, "depth", 30), Columns: size(t, "columns", 150),
			Add: rapid.Bool().Draw(t, "add"),
		}
		aRow, aColumn, stride := size(t, "aRow", 25)-1, size(t, "aColumn", 30)-1, p.Columns+size(t, "gap", 3)-1
		count := size(t, "count", 3)
		return func(s *Set, a *arena) {
			stack := func(rows, columns, row, column int) Stack {
				step := (rows-1)*row + (columns-1)*column + 1
				return Stack{Matrix{a.values(count * step), row, column}, step}
			}
			p.Ahead = new(Prefetch)
			p.Ahead.Want(a.values(10), nil, a.values(500))
			s.Gemms(count, stack(p.Rows, p.Columns, stride, 1), stack(p.Rows, p.Depth, aRow, aColumn),
				stack(p.Depth, p.Columns, stride, 1), p)
		}
	})
}

func TestCopy(t *testing.T) {
	agreesWithTwin(t, 0, func(t *rapid.T) func(*Set, *arena) {
		rows, columns, gap := size(t, "rows", 9), size(t, "columns", 50), size(t, "gap", 4)-1
		return func(s *Set, a *arena) {
			matrix := func(stride int) Matrix { return RowMajor(a.values((rows-1)*stride+columns), stride) }
			s.Copy(matrix(columns+gap), matrix(columns+1), rows, columns)
		}
	})
}

func TestRectify(t *testing.T) {
	agreesWithTwin(t, 0, func(t *rapid.T) func(*Set, *arena) {
		rows, c := size(t, "rows", 20), size(t, "channels", 70)
		floor := rapid.SampledFrom([]float32{0, float32(math.Inf(-1))}).Draw(t, "floor")
		return func(s *Set, a *arena) {
			z := a.withNaN(rows * c)
			s.Rectify(z, a.values(c), a.values(c), a.values(c), floor)
			s.RectifyBackward(a.values(rows*c), z, a.values(c), Pullback{a.values(c), a.values(c), a.values(c)}, floor)
		}
	})
}

func TestPool(t *testing.T) {
	agreesWithTwin(t, 0, func(t *rapid.T) func(*Set, *arena) {
		pools, c, span, stride := size(t, "pools", 9), size(t, "channels", 70), size(t, "size", 5), size(t, "stride", 6)
		ySize, zSize := pools*c, ((pools-1)*stride+span)*c
		return func(s *Set, a *arena) {
			p := Pooling{span, stride, a.values(c)}
			s.Pool(a.values(ySize), a.withNaN(zSize), a.values(c), a.values(c), p)
			s.PoolSums(a.values(c), a.values(c), a.values(ySize), a.values(zSize), p)
			s.Unpool(a.values(zSize), a.values(ySize), a.values(zSize), p)
		}
	})
}

func TestDropout(t *testing.T) {
	agreesWithTwin(t, 0, func(t *rapid.T) func(*Set, *arena) {
		n, key, rate := size(t, "values", 200), rapid.Uint32().Draw(t, "key"), float32(size(t, "percent", 99))/100
		return func(s *Set, a *arena) { s.Dropout(a.values(n), a.withNaN(n), Mask{key, rate, 1.5, -3}) }
	})
}

func TestDropoutIsIndependentAtItsRate(t *testing.T) {
	const n, rate = 1 << 18, 0.3
	mask := slices.Repeat([]float32{1}, n)
	Supported()[0].Dropout(mask, mask, Mask{Key: 7, Rate: rate, Scale: 1 / (1 - rate)})
	// Kept values are 1/(1-rate), so the mask has mean 1, and so has the product of independent values.
	for _, lag := range []int{0, 1, 16, 64, 1 << 16} {
		want, mean := 1.0, 0.0
		if lag == 0 {
			want = 1 / (1 - rate)
		}
		for i, v := range mask {
			mean += float64(v*mask[(i+lag)%n]) / n
		}
		if math.Abs(mean-want) > 0.01 {
			t.Errorf("at lag %d the mean product is %.4f, want %.4f", lag, mean, want)
		}
	}
}

func TestTransforms(t *testing.T) {
	agreesWithTwin(t, 1e-4, func(t *rapid.T) func(*Set, *arena) {
		c, present, stride := size(t, "channels", 70), size(t, "points", Points), 70+size(t, "gap", 9)
		add, reversed := rapid.Bool().Draw(t, "add"), rapid.Bool().Draw(t, "reversed")
		return func(s *Set, a *arena) {
			tile := NewTile(present, c, reversed)
			s.Analyse(RowMajor(a.values((Planes-1)*stride+c), stride), a.values(present*c), &tile, c)
			s.Synthesise(a.values(present*c), RowMajor(a.values((Planes-1)*stride+c), stride), &tile, c, add)
		}
	})
}

func TestFourier(t *testing.T) {
	agreesWithTwin(t, 1e-4, func(t *rapid.T) func(*Set, *arena) {
		width, gap := size(t, "width", 70), size(t, "gap", 9)-1
		return func(s *Set, a *arena) {
			matrix := func(stride int) Matrix { return RowMajor(a.values((Points-1)*stride+width), stride) }
			s.Fourier(matrix(width+gap), matrix(width), width)
			s.FourierTransposed(matrix(width), matrix(width+gap), width)
		}
	})
}

func TestContest(t *testing.T) {
	agreesWithTwin(t, 0, func(t *rapid.T) func(*Set, *arena) {
		pools, c, span, stride := size(t, "pools", 9), size(t, "channels", 70), size(t, "size", 7), size(t, "stride", 6)
		zSize, placed := ((pools-1)*stride+span)*c, rapid.Bool().Draw(t, "placed")
		return func(s *Set, a *arena) {
			from, to := Entrants{Values: a.withNaN(zSize)}, Entrants{a.values(pools * c), make([]int32, pools*c)}
			for i := 0; placed && i < zSize; i++ {
				from.Places = append(from.Places, a.random.Int32N(1000))
			}
			s.Contest(to, from, span, stride, c)
			places := a.values(pools * c)
			for i, v := range to.Values {
				places[i] = float32(to.Places[i]) + 0*v // Any place will do for NaN.
			}
		}
	})
}

func TestActivate(t *testing.T) {
	agreesWithTwin(t, 1e-6, func(t *rapid.T) func(*Set, *arena) {
		n, curve := size(t, "values", 200), rapid.SampledFrom([]Curve{{}, Tanh, Sigmoid}).Draw(t, "curve")
		spread := rapid.SampledFrom([]float32{1e-3, 1, 7, 1e30}).Draw(t, "spread")
		return func(s *Set, a *arena) {
			z := a.withNaN(n)
			for i := range z {
				z[i] *= spread
			}
			s.Activate(z, curve, 1.5)
			s.ActivateBackward(a.values(n), a.withNaN(n), Slope{1, 0.5, -2, 0})
		}
	})
}

func TestGather(t *testing.T) {
	agreesWithTwin(t, 0, func(t *rapid.T) func(*Set, *arena) {
		width, count := size(t, "width", 400), size(t, "terms", 20)-1
		return func(s *Set, a *arena) {
			terms := make([]Term, count)
			for i := range terms {
				terms[i] = Term{a.random.Uint32N(50), a.values(1)[0]}
			}
			s.Gather(a.values(width), a.values(width+49), terms)
		}
	})
}

func TestGatherPanicsBeyondItsArray(t *testing.T) {
	for _, s := range Supported() {
		t.Run(s.Name, func(t *testing.T) {
			defer func() { _ = recover() }()
			s.Gather(make([]float32, 32), make([]float32, 40), []Term{{8, 1}, {9, 1}})
			t.Error("it did not panic")
		})
	}
}

func TestDescend(t *testing.T) {
	agreesWithTwin(t, 1e-5, func(t *rapid.T) func(*Set, *arena) {
		n := size(t, "values", 200)
		return func(s *Set, a *arena) {
			g, square := a.withNaN(n), a.values(n)
			for i, v := range square {
				square[i] = v*v + 0.1
			}
			s.Descend(a.values(n), g, a.values(n), square, Step{0.9, 0.99, 0.1, 1.5, 0.01})
			s.Descend(a.values(n), g, g, square, Step{0, 0.9, 0.1, 1, 0.01})
		}
	})
}

func TestKernelsAllocateNothing(t *testing.T) {
	const c = 20
	a := arena{random: rand.New(rand.NewPCG(1, 0))}
	v, x, y, tile := a.values(c), a.values(Planes*c), a.values(Planes*c), new(Tile)
	places, terms := make([]int32, c), []Term{{1, 1}}
	for _, s := range Supported() {
		allocations := testing.AllocsPerRun(2, func() {
			s.Gemm(RowMajor(y, c), RowMajor(x, c), RowMajor(x, c), Product{Rows: c, Depth: c, Columns: c})
			s.Rectify(y, v, x, x, 0)
			s.RectifyBackward(y, x, v, Pullback{v, v, v}, 0)
			s.Copy(RowMajor(y, c), RowMajor(x, c), c, c)
			s.Pool(y, x, v, v, Pooling{1, 1, v})
			s.PoolSums(v, v, y, x, Pooling{1, 1, v})
			s.Unpool(y, x, x, Pooling{1, 1, v})
			s.Dropout(y, x, Mask{Rate: 0.5})
			s.Analyse(RowMajor(y, c), x, tile, c)
			s.Synthesise(x, RowMajor(y, c), tile, c, true)
			s.Fourier(RowMajor(y, c), RowMajor(x, c), c)
			s.FourierTransposed(RowMajor(x, c), RowMajor(y, c), c)
			s.Contest(Entrants{v, places}, Entrants{Values: x}, 2, 2, c)
			s.Activate(v, Tanh, 1)
			s.ActivateBackward(v, x, Slope{})
			s.Gather(v, x, terms)
			s.Descend(v, x, x, y, Step{})
		})
		if allocations > 0 {
			t.Errorf("the %s kernels allocate %g times", s.Name, allocations)
		}
	}
}

func TestSelect(t *testing.T) {
	for value, want := range map[string]string{"": Supported()[0].Name, "go": "go"} {
		t.Setenv(PathVariable, value)
		if set, err := Select(); err != nil || set.Name != want {
			t.Errorf("%q selects %v, %v; want %s", value, set, err, want)
		}
	}
	t.Setenv(PathVariable, "mmx")
	if _, err := Select(); err == nil || !strings.Contains(err.Error(), "RF_EXP_KERNEL=mmx") {
		t.Errorf("an unknown path gives the error %v", err)
	}
}
