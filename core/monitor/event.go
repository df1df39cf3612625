package monitor

import (
	"math"
	"time"

	"rf-exp.example/rf-exp.git/core/policy"
	"rf-exp.example/rf-exp.git/sdk"
)

// Event is one report of a transmission, as `monitor --json` prints it.
type Event struct {
	// ID counts transmissions from 1. All reports of one have the same.
	ID int64 `json:"id"`
	// Time, in UTC, and CenterHz are nil where unknown.
	Time      *time.Time `json:"time"`
	StartS    float64    `json:"start_s"`
	DurationS float64    `json:"duration_s"`
	CenterHz  *float64   `json:"center_hz"`

	Class      string  `json:"class"`
	Confidence float64 `json:"confidence"`
	PowerDB    float64 `json:"power_db"`
	Windows    int     `json:"windows"`

	// Alert is nil unless the transmission breaks the policy. It then starts with the name in Rule.
	Alert *string `json:"alert"`
	Rule  string  `json:"rule,omitempty"`

	Ongoing   bool `json:"ongoing"`
	Simulated bool `json:"simulated"`

	// sample is the first, as the input counts them, and samples their number.
	sample, samples int64
}

// describe makes the event for a verdict on the current run.
func (s *session) describe(v verdict, ongoing bool) Event {
	class, confidence := v.vote.Winner()
	seconds := func(samples int64) float64 { return float64(samples) / s.Format.SampleRateHz }
	e := Event{
		ID: s.summary.Events + 1, StartS: round(s.origin.Seconds+seconds(v.start), 7), DurationS: round(seconds(v.end-v.start), 7),
		Class: s.Model.Classes[class], Confidence: round(confidence, 4), Windows: v.vote.Windows,
		PowerDB: round(10*math.Log10(max(v.powers/float64(v.vote.Windows), math.SmallestNonzeroFloat32)), 2),
		Ongoing: ongoing, Simulated: s.Model.Simulated || s.Format.Simulated,
		sample: s.origin.Sample + v.start, samples: v.end - v.start,
	}
	start := s.origin.Time.Add(duration(seconds(v.start))).UTC()
	if !s.origin.Time.IsZero() {
		e.Time = &start
	}
	if s.origin.CenterHz != 0 {
		e.CenterHz = new(s.origin.CenterHz)
	}
	if s.Policy != nil {
		sent := policy.Transmission{Labels: s.Model.Labels[class], Unknown: e.Class == sdk.Unknown, CenterHz: s.origin.CenterHz, Start: start, End: start.Add(duration(e.DurationS))}
		if breach := s.Policy.Judge(sent); breach != nil {
			e.Rule, e.Alert = breach.Rule, new(breach.Rule+": "+breach.Reason)
		}
	}
	return e
}

func round(x float64, places int) float64 {
	return math.Round(x*math.Pow10(places)) / math.Pow10(places)
}

// duration is rounded to the microsecond.
func duration(seconds float64) time.Duration {
	return time.Duration(math.Round(seconds*1e6)) * time.Microsecond
}
