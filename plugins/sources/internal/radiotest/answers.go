package radiotest

import (
	"encoding/hex"
	"math"
	"strings"
	"testing"
)

// Hex shows bits, held one a byte, with the first as the highest. Zeros pad the last byte.
func Hex(bits []byte) string {
	packed := make([]byte, (len(bits)+7)/8)
	for i, bit := range bits {
		packed[i/8] |= bit << (7 - i%8)
	}
	return hex.EncodeToString(packed)
}

// SignHex shows a sequence of ±1 as [Hex] does, with 1 for −1.
func SignHex(x []complex128) string {
	bits := make([]byte, len(x))
	for i, value := range x {
		if real(value) < 0 {
			bits[i] = 1
		}
	}
	return Hex(bits)
}

// Quadrants shows the signs of I and Q of the first six values at a stride, as in "+- ++ --".
func Quadrants(x []complex128, stride int) string {
	sign := map[bool]string{false: "+", true: "-"}
	pairs := make([]string, 6)
	for i := range pairs {
		pairs[i] = sign[real(x[i*stride]) < 0] + sign[imag(x[i*stride]) < 0]
	}
	return strings.Join(pairs, " ")
}

// Equal fails the test unless got is want.
func Equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// Near fails the test unless got is within a tolerance of want.
func Near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.6g, want %.6g ± %.3g", what, got, want, tolerance)
	}
}

// StartsNear fails the test unless got starts with want, within a tolerance on I and on Q.
func StartsNear(t *testing.T, what string, got, want []complex128, tolerance float64) {
	t.Helper()
	for i, value := range want {
		if miss := got[i] - value; !(max(math.Abs(real(miss)), math.Abs(imag(miss))) <= tolerance) {
			t.Errorf("%s, value %d: got %.4f, want %.4f", what, i, got[i], value)
			return
		}
	}
}
