package policy

import (
	"errors"
	"fmt"
	"slices"
	"time"
	_ "time/tzdata" // A small device may have no zone files.

	"rf-exp.example/rf-exp.git/core/spec"
	schemas "rf-exp.example/rf-exp.git/cue"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// Known is what a monitor will know of each transmission.
type Known struct {
	// Classes holds the labels of each of the model's classes.
	Classes         []sdk.Labels
	Time, Frequency bool
}

// Load reads a policy. A fault in it, or a rule that cannot be judged from what is known, is a [spec.Error].
func Load(checker *spec.Checker, file string, known Known) (*Policy, error) {
	document, err := spec.Load(file, nil, nil)
	if err != nil {
		return nil, err
	}
	var p Policy
	if err := checker.Decode(document, schemas.Policy, "#Policy", &p); err != nil {
		return nil, err
	}
	c := check{document: document, known: known}
	// "Local" would change the policy with the machine.
	if p.zone, err = time.LoadLocation(p.TimeZone); err != nil || p.TimeZone == "Local" {
		c.fault("timeZone", `%q is not a time zone; give its IANA name, such as "America/Denver" or "UTC"`, p.TimeZone)
	}
	names := []string{Unlisted, sdk.Unknown}
	for i, r := range p.Rules {
		field := fmt.Sprintf("rules[%d]", i)
		if slices.Contains(names, r.Name) {
			c.fault(field+".name", "the name %q is taken; give each rule its own", r.Name)
		}
		names = append(names, r.Name)
		if r.Transmitter != "" {
			c.label(field+".transmitter", r, transmitterLabel, r.Transmitter)
		}
		for k, protocol := range r.Protocols {
			c.label(fmt.Sprintf("%s.protocols[%d]", field, k), r, protocolLabel, protocol)
		}
		c.band(field+".band", r)
		c.slots(field+".slots", r, p.TimeZone)
	}
	return &p, errors.Join(c.faults...)
}

// check collects a policy's faults.
type check struct {
	document *spec.Document
	known    Known
	faults   []error
}

func (c *check) fault(field, format string, args ...any) {
	c.faults = append(c.faults, c.document.Errorf(field, format, args...))
}

// label checks that some class of the model has a label's value.
func (c *check) label(field string, r rule, name, value string) {
	var values []string
	for _, labels := range c.known.Classes {
		if its, ok := labels[name]; ok && !slices.Contains(values, its) {
			values = append(values, its)
		}
	}
	switch {
	case values == nil:
		c.fault(field, `rule %q cannot be judged, since the model does not tell the %s; use a model trained on the task "joint" or %[2]q, or leave the field out`, r.Name, name)
	case !slices.Contains(values, value):
		c.fault(field, "the model knows no %s %q; %s", name, value, words.Suggest(value, values))
	}
}

func (c *check) band(field string, r rule) {
	switch {
	case r.Band == nil:
	case r.Band.MinHz > r.Band.MaxHz:
		c.fault(field, "minHz is above maxHz; swap them")
	case !c.known.Frequency:
		c.fault(field, "rule %q cannot be judged, since the input states no frequency; give --frequency", r.Name)
	}
}

// slots also reads their times.
func (c *check) slots(field string, r rule, zone string) {
	switch {
	case r.Slots == nil:
	case zone == "":
		c.fault(field, `slots need a time zone; add one at the top, such as timeZone: "America/Denver"`)
	case !c.known.Time:
		c.fault(field, "rule %q cannot be judged, since the input states no time; give --start", r.Name)
	}
	for i := range r.Slots {
		s, at := &r.Slots[i], fmt.Sprintf("%s[%d]", field, i)
		var fromOK, toOK bool
		s.from, fromOK = parseTimeOfDay(s.From)
		s.to, toOK = parseTimeOfDay(s.To)
		switch {
		case !fromOK || s.from == day:
			c.fault(at+".from", `%q is not a time of day; write it as "08:30", from "00:00" to "23:59"`, s.From)
		case !toOK:
			c.fault(at+".to", `%q is not a time of day; write it as "17:30", up to "24:00"`, s.To)
		case s.from == s.to:
			c.fault(at, "the slot starts when it ends; for the whole day, leave out `from` and `to`")
		}
	}
}
