// Package kernel holds the float32 arithmetic of the networks' layers.
//
// Each kernel is a method of [Set]. Its comment is the plain loop that it equals, and its body holds
// that loop: the plain Go twin. Generated assembly takes the channels that fill whole vectors, and the
// twin takes the rest, which on the "go" path is all of them. Arrays are channels-last: z[t][c] is
// z[t*channels+c]. Kernels allocate nothing, and panic if a slice is too short.
package kernel

//go:generate go run -C gen . -out ../kernel_amd64.s -stubs ../kernel_amd64.go -pkg kernel
//go:generate go run -C gen . -arch arm64 -out ../kernel_arm64.s -stubs ../kernel_arm64.go -pkg kernel

import (
	"fmt"
	"os"
	"strings"

	"rf-exp.example/rf-exp.git/sdk"
)

// PathVariable is the environment variable that picks a [Set] by name.
const PathVariable = sdk.KernelVariable

// Set is the kernels of one instruction set. Sets differ in rounding only.
type Set struct {
	// Name is "avx512", "avx2", "neon" or "go".
	Name string

	lanes  int     // float32 values in a vector; 0 if there is no assembly
	strips []strip // widest first

	copy func(to, from *float32, mask *int32, rows, toRow, fromRow, width int)

	analyse, synthesise        transformer
	fourier, fourierTransposed squarer

	rectify          func(z, bias, sum, squares *float32, floor float32, rows, channels, width int)
	rectifyBackward  func(dz, z, gain, slope, offset, dBias *float32, floor float32, rows, channels, width int)
	activate         func(z *float32, steepness, lift, scale, limit float32, width int)
	activateBackward func(d, y *float32, constant, linear, square, dead float32, width int)
	dropout          func(to, from *float32, key, first, second uint32, threshold, scale, fill float32, width int)

	pool     func(floor, shift, y, z, scale *float32, pools, size, step, channels, width int)
	poolSums func(sum, dot, dy, z, scale *float32, pools, size, step, channels, width int)
	unpool   func(dz, dy, z, scale *float32, pools, size, step, channels, width int)
	contest  func(to *float32, toPlaces *int32, from *float32, fromPlaces *int32, pools, size, stride, channels, width int)

	gather  func(sums, x *float32, terms *uint32, count, limit, width int) bool
	descend func(w, grad, mean, square *float32, meanDecay, squareDecay, rate, unbias, epsilon, least float32, width int)
}

// Supported lists the sets that this machine can run, fastest first. The last is plain Go.
func Supported() []*Set { return append(assembled(), &Set{Name: "go"}) }

// Select returns the set that [PathVariable] names, or else the fastest.
func Select() (*Set, error) {
	want := os.Getenv(PathVariable)
	var names []string
	for _, set := range Supported() {
		if want == "" || want == set.Name {
			return set, nil
		}
		names = append(names, set.Name)
	}
	return nil, fmt.Errorf("%s=%s is not a kernel path that this machine can run: unset it, or choose from %s",
		PathVariable, want, strings.Join(names, ", "))
}

// vectorised tells how many of n values fill whole vectors.
func (s *Set) vectorised(n int) int {
	if s.lanes == 0 {
		return 0
	}
	return n &^ (s.lanes - 1)
}

// first returns the address of values for assembly, having checked that n of them exist.
func first[T any](values []T, n int) *T {
	_ = values[n-1]
	return &values[0]
}
