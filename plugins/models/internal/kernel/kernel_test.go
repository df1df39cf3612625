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
			Rows: size(t, "rows", 40), Depth: size(t, "depth", 20), Columns: size(t, "columns", 150),
			Add: rapid.Bool().Draw(t, "add"),
		}
		aRow, aColumn, stride := size(t, "aRow", 25)-1, size(t, "aColumn", 30)-1, p.Columns+size(t, "gap", 3)-1
		return func(s *Set, a *arena) {
			p.Ahead = new(Prefetch)
			p.Ahead.Want(a.values(10), nil, a.values(500))
			s.Gemm(RowMajor(a.values((p.Rows-1)*stride+p.Columns), stride),
				Matrix{a.values((p.Rows-1)*aRow + (p.Depth-1)*aColumn + 1), aRow, aColumn},
				RowMajor(a.values((p.Depth-1)*stride+p.Columns), stride), p)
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
			s.Pool(a.values(ySize), a.withNaN(zSize), a.values(c), p)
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
		return func(s *Set, a *arena) {
			var tile Tile
			for n, place := range a.random.Perm(Points) {
				if tile[n] = place * c; place >= present {
					tile[n] = -1
				}
			}
			s.Analyse(RowMajor(a.values((Planes-1)*stride+c), stride), a.values(present*c), &tile, c)
			s.Synthesise(a.values(present*c), RowMajor(a.values((Planes-1)*stride+c), stride), &tile, c)
		}
	})
}

func TestKernelsAllocateNothing(t *testing.T) {
	const c = 20
	a := arena{random: rand.New(rand.NewPCG(1, 0))}
	v, x, y, tile := a.values(c), a.values(Planes*c), a.values(Planes*c), new(Tile)
	for _, s := range Supported() {
		allocations := testing.AllocsPerRun(2, func() {
			s.Gemm(RowMajor(y, c), RowMajor(x, c), RowMajor(x, c), Product{Rows: c, Depth: c, Columns: c})
			s.Rectify(y, v, x, x, 0)
			s.RectifyBackward(y, x, v, Pullback{v, v, v}, 0)
			s.Pool(y, x, v, Pooling{1, 1, v})
			s.PoolSums(v, v, y, x, Pooling{1, 1, v})
			s.Unpool(y, x, x, Pooling{1, 1, v})
			s.Dropout(y, x, Mask{Rate: 0.5})
			s.Analyse(RowMajor(y, c), x, tile, c)
			s.Synthesise(x, RowMajor(y, c), tile, c)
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
