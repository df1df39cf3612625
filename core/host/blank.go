package host

import (
	"fmt"
	"math"
)

// Blank marks a value that a plugin has yet to write. It is a NaN that no arithmetic on numbers gives.
var Blank = math.Float32frombits(blankBits)

const blankBits = 0x7fc0_b1a2

// IsBlank reports whether v is [Blank].
func IsBlank(v float32) bool { return math.Float32bits(v) == blankBits }

// fill makes a call that must overwrite out. It looks at the last of every stride values, so that what an
// earlier batch left in shared memory never passes for an answer.
func (p *process) fill(out []float32, stride int, what string, call func() error) error {
	for i := stride - 1; i < len(out); i += stride {
		out[i] = Blank
	}
	err := call()
	for i := stride - 1; err == nil && i < len(out); i += stride {
		if IsBlank(out[i]) {
			err = fmt.Errorf("%s left some of its %s unwritten, or added to what was there; it must overwrite all %d values of a batch's output", p.entry, what, len(out))
		}
	}
	return err
}
