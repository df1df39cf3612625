package monitor

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/sdk"
)

// clockJitter is the most, in seconds, by which a capture's stated time may be late without a gap before it.
const clockJitter = 1e-3

// capture adds the time of its first sample.
type capture struct {
	sigmf.Capture
	Datetime string `json:"core:datetime,omitempty"`
}

// originsOf lists a recording's unbroken runs. SigMF starts another at each gap or retune.
func originsOf(recording sdk.Recording, stated Stated) ([]origin, error) {
	var captures []capture
	if len(recording.Captures) > 0 {
		if err := json.Unmarshal(recording.Captures, &captures); err != nil {
			return nil, sdk.ConfigErrorf("", "the captures of %s cannot be read (%v); mend them", recording.Name, err)
		}
	}
	slices.SortStableFunc(captures, func(a, b capture) int { return cmp.Compare(a.Start, b.Start) })
	first := origin{Time: stated.Start, CenterHz: cmp.Or(stated.CenterHz, recording.CenterHz)}
	origins, dropped := []origin{first}, 0.0
	var recorded time.Time // of sample 0, by the metadata
	for i, capture := range captures {
		before := origins[len(origins)-1]
		o := origin{Sample: int64(capture.Start), CenterHz: cmp.Or(stated.CenterHz, float64(capture.CenterHz), before.CenterHz)}
		follows := before.Seconds + float64(o.Sample-before.Sample)/recording.SampleRateHz
		at, err := time.Parse(time.RFC3339Nano, capture.Datetime)
		o.Seconds = follows
		if capture.GlobalIndex != nil {
			now := float64(*capture.GlobalIndex - capture.Start)
			o.Seconds, dropped = follows+(now-dropped)/recording.SampleRateHz, now
		} else if since := at.Sub(recorded).Seconds(); err == nil && !recorded.IsZero() && since > follows+clockJitter {
			o.Seconds = since
		}
		if i == 0 {
			if err == nil {
				recorded = at.Add(-duration(follows))
				origins[0].Time = cmp.Or(stated.Start, recorded)
			}
			continue
		}
		if !origins[0].Time.IsZero() {
			o.Time = origins[0].Time.Add(duration(o.Seconds))
		}
		o.retuned = o.CenterHz != before.CenterHz
		if o.Sample > before.Sample && (o.retuned || o.Seconds != follows) {
			origins = append(origins, o)
		}
	}
	return origins, nil
}
