// Package experiments embeds the shipped specs, for `rf-exp init`.
package experiments

import "embed"

// Files holds the specs.
//
//go:embed *.cue
var Files embed.FS
