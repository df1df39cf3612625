// Package rfexp holds the source of the Go SDK, so that a binary can hand out the version that it was
// built with. Plugin authors start at package sdk, and users at the command rf-exp.
package rfexp

import "embed"

// SDK is the part of this module that a Go plugin and its test import.
//
//go:embed LICENSE go.mod go.sum
//go:embed sdk/*.go sdk/pluginpb/*.go sdk/plugintest/*.go sdk/random/*.go
//go:embed core/activity/*.go core/calibrate/*.go core/conform/*.go core/dataset/*.go core/host/*.go core/metrics/*.go core/results/*.go core/spec/*.go cue
//go:embed internal/dsp/*.go internal/limit/*.go internal/samplefile/*.go internal/sampleformat/*.go internal/textfile/*.go internal/words/*.go
var SDK embed.FS
