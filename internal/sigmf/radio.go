package sigmf

import "encoding/json"

// Radio tells how a radio made a recording. Such a data file grows as samples arrive, so it may end early
// and anywhere, even before its last capture.
type Radio struct {
	// Settings is what was asked for.
	Settings json.RawMessage `json:"settings"`
	// Samples is the length of the complete recording.
	Samples int64  `json:"samples"`
	Driver  string `json:"driver"`
	// Receivers holds what each stream's radio really gave.
	Receivers []Chain `json:"receivers"`
	Sent      *Sent   `json:"sent,omitempty"`
}

// Chain is one channel of a radio.
type Chain struct {
	Board    string  `json:"board"`
	Channel  int     `json:"channel"`
	CenterHz float64 `json:"center_hz"`
	GainDB   float64 `json:"gain_db"`
}

// Sent describes a recording of rf-exp's own transmission.
type Sent struct {
	Transmitter Chain `json:"transmitter"`
	// NoisePower and BurstPower hold each stream's variance before the burst, and during it.
	NoisePower []float64 `json:"noise_power"`
	BurstPower []float64 `json:"burst_power"`
	// Spoiled holds the fault of each earlier try.
	Spoiled []string `json:"spoiled,omitempty"`
}
