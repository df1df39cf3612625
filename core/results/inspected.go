package results

import "rf-exp.example/rf-exp.git/sdk"

// Inspected is one recording of `inspect --json`.
type Inspected struct {
	Path    string `json:"path"`
	Format  string `json:"format"`
	Samples int64  `json:"samples"`
	Streams int    `json:"streams"`
	// SampleRateHz and CenterHz are 0 where unknown.
	SampleRateHz float64 `json:"sample_rate_hz"`
	CenterHz     float64 `json:"center_hz"`
	// RMS is the root of the mean of I² + Q² over samples and streams, or nil if that is not finite.
	RMS *float64 `json:"rms"`
	// DCOffset is the size of the mean sample. Clipped is the share of values that repeat the least or the greatest.
	DCOffset  float64    `json:"dc_offset"`
	Clipped   float64    `json:"clipped"`
	Labels    sdk.Labels `json:"labels"`
	Simulated bool       `json:"simulated"`
	// LoopSamples is the period of a recording that loops one waveform, and otherwise 0.
	LoopSamples int `json:"loop_samples"`
	// Signal is there if a plot was asked for, and the samples are finite.
	Signal   *Signal    `json:"-"`
	Segments []Segments `json:"segments,omitempty"`
	// Faults are phrases on what a run would refuse.
	Faults []string `json:"faults"`
}

// Segments counts a recording's segments that have the same labels, and the samples in them.
type Segments struct {
	Labels  sdk.Labels `json:"labels"`
	Count   int        `json:"count"`
	Samples int64      `json:"samples"`
}
