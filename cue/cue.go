// Package cue embeds the CUE files of the core.
package cue

import _ "embed"

// Experiment defines #Experiment, the schema of a spec.
//
//go:embed experiment.cue
var Experiment string

// Published holds the papers' figures, by the name that a spec's `published` gives.
//
//go:embed published.cue
var Published string

// Policy defines #Policy, the schema of a policy for `monitor`.
//
//go:embed policy.cue
var Policy string
