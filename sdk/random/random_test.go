package random

import "testing"

func TestAtIsSplitMix64(t *testing.T) {
	// The reference generator's first outputs from state 0.
	for i, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := At(0, uint64(i)); got != want {
			t.Errorf("At(0, %d) = %#x, want %#x", i, got, want)
		}
	}
}

func TestEveryPartOfTheNameCounts(t *testing.T) {
	seen := map[uint64]bool{}
	for _, seed := range []uint64{
		Seed(1, "a"), Seed(2, "a"), Seed(1, "b"), Seed(1, "a", 0), Seed(1, "a", 1),
		Seed(1, "a", 0, 1), Seed(1, "a", 1, 0), Seed(2, "a", 0),
	} {
		if seen[seed] {
			t.Errorf("two names give the seed %#x", seed)
		}
		seen[seed] = true
	}
}
