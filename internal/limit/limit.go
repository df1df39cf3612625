// Package limit holds the limits on what users' files may ask for. docs/limits.md states them.
package limit

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"
)

// The limits. Each is far above real use.
const (
	SpecBytes  = 4 << 20
	SpecValues = 200_000
	// Steps counts the feature steps of one run, each of which is a process.
	Steps         = 64
	MetadataBytes = 64 << 20
	// A spec's evaluation may take so long, and add so much to the heap.
	EvaluationTime  = 8 * time.Second
	EvaluationBytes = 512 << 20
	// ModelBytes covers weights, their optimiser state and one batch's activations. BatchBytes covers one batch of windows.
	ModelBytes = 16 << 30
	BatchBytes = 8 << 30

	freeExpansion = 256 << 20
	expansion     = 100
)

// Size refuses more bytes than most. The error reads on from "it has" or "it needs".
func Size(what string, bytes, most int64) error {
	if bytes <= most {
		return nil
	}
	return fmt.Errorf("%s, past the limit of %s on %s", humanize.IBytes(uint64(bytes)), humanize.IBytes(uint64(most)), what)
}

// Unpacked is the most that so many compressed bytes may give.
func Unpacked(packed int64) int64 { return freeExpansion + expansion*packed }

// Expansion refuses compressed data that would unpack to far more than samples do.
func Expansion(packed, unpacked int64) error {
	if unpacked <= Unpacked(packed) {
		return nil
	}
	return fmt.Errorf("its %s would unpack to %s, past the limit on archive expansion (%d-fold); save it without compression",
		humanize.IBytes(uint64(packed)), humanize.IBytes(uint64(unpacked)), expansion)
}
