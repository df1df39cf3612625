// Package policy says which transmitter may use which protocol, band and time slot.
package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"rf-exp.example/rf-exp.git/sdk"
)

// The labels of a class that rules speak of.
const (
	transmitterLabel = "transmitter"
	protocolLabel    = "protocol"
)

// Unlisted stands for the rule's name when no rule speaks of a transmitter.
const Unlisted = "unlisted"

// Policy lists what is allowed. The schema, cue/policy.cue, documents its fields.
type Policy struct {
	TimeZone string
	Unknown  string
	Rules    []rule

	zone *time.Location
}

type rule struct {
	Name        string
	Transmitter string
	Protocols   []string
	Band        *struct{ MinHz, MaxHz float64 }
	Slots       []slot
}

// Transmission is what a policy judges.
type Transmission struct {
	// Labels are those of its class.
	Labels     sdk.Labels
	Unknown    bool
	CenterHz   float64
	Start, End time.Time
}

// Breach tells which rule a transmission comes nearest to meeting, and how it does not.
type Breach struct {
	Rule, Reason string
}

// Judge returns nil if, at every moment of the transmission, some rule allows it.
func (p *Policy) Judge(t Transmission) *Breach {
	if t.Unknown && p.Unknown == "alert" {
		return &Breach{sdk.Unknown, "it is like none of the model's classes"}
	}
	for at := t.Start; ; {
		if breach := p.judgeAt(t, at.In(p.zone)); breach != nil {
			return breach
		}
		if at = p.nextChange(at.In(p.zone)); !at.Before(t.End) {
			return nil
		}
	}
}

func (p *Policy) judgeAt(t Transmission, at time.Time) *Breach {
	transmitter := t.Labels[transmitterLabel]
	var nearest string
	var fewest []string
	for _, r := range p.Rules {
		if r.Transmitter != "" && r.Transmitter != transmitter {
			continue
		}
		faults := r.faults(t, at)
		if len(faults) == 0 {
			return nil
		}
		if fewest == nil || len(faults) < len(fewest) {
			nearest, fewest = r.Name, faults
		}
	}
	if fewest == nil {
		return &Breach{Unlisted, "no rule allows " + cmp.Or(transmitter, "anything")}
	}
	return &Breach{nearest, strings.Join(fewest, "; ")}
}

// faults tells how a transmission fails the rule at a moment of local time.
func (r rule) faults(t Transmission, at time.Time) []string {
	var faults []string
	if protocol := t.Labels[protocolLabel]; r.Protocols != nil && !slices.Contains(r.Protocols, protocol) {
		faults = append(faults, fmt.Sprintf("%s is not %s", protocol, english.WordSeries(r.Protocols, "or")))
	}
	if r.Band != nil && (t.CenterHz < r.Band.MinHz || t.CenterHz > r.Band.MaxHz) {
		faults = append(faults, fmt.Sprintf("%s is outside %s to %s", hertz(t.CenterHz), hertz(r.Band.MinHz), hertz(r.Band.MaxHz)))
	}
	if r.Slots != nil && !slices.ContainsFunc(r.Slots, func(s slot) bool { return s.holds(at) }) {
		faults = append(faults, at.Format("Mon 15:04 MST")+" is outside its slots")
	}
	return faults
}

// nextChange is the first moment after a local time at which a slot may open or close.
func (p *Policy) nextChange(at time.Time) time.Time {
	now := timeOfDay(at)
	wait := day - now
	for _, r := range p.Rules {
		for _, s := range r.Slots {
			for _, edge := range []time.Duration{s.from, s.to} {
				if edge > now {
					wait = min(wait, edge-now)
				}
			}
		}
	}
	if _, clocksChange := at.ZoneBounds(); clocksChange.After(at) {
		wait = min(wait, clocksChange.Sub(at))
	}
	return at.Add(wait)
}

func hertz(frequencyHz float64) string {
	return humanize.FtoaWithDigits(frequencyHz/1e6, 6) + " MHz"
}
