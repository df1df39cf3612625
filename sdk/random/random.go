// Package random names random streams, so that no draw depends on the order in which work is done.
package random

import (
	"hash/fnv"
	"math/rand/v2"
)

// New returns the stream named by a seed, a purpose such as "dropout", and any indices.
func New(seed uint64, purpose string, index ...int) *rand.Rand {
	named := Seed(seed, purpose, index...)
	return rand.New(rand.NewPCG(named, At(named, 0)))
}

// Seed derives an independent seed for a purpose and any indices.
func Seed(seed uint64, purpose string, index ...int) uint64 {
	name := fnv.New64a()
	_, _ = name.Write([]byte(purpose)) // A hash never fails to write.
	seed = At(At(seed, 0), name.Sum64())
	for _, i := range index {
		seed = At(seed, uint64(i))
	}
	return seed
}

// At returns the 64 random bits at a position of seed's stream, in constant time.
// It is SplitMix64 (Steele, Lea and Flood, 2014).
func At(seed, position uint64) uint64 {
	z := seed + (position+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
