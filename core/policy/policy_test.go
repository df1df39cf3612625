package policy

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

var everything = Known{Time: true, Frequency: true, Classes: []sdk.Labels{
	{"transmitter": "bes", "protocol": "4G"}, {"transmitter": "bes", "protocol": "5G NR"}, {"transmitter": "meb", "protocol": "4G"},
}}

func load(t *testing.T, text string, known Known) (*Policy, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "policy.cue")
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(spec.NewChecker(nil), file, known)
}

func mustLoad(t *testing.T, text string) *Policy {
	t.Helper()
	p, err := load(t, text, everything)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestAnAlertNamesTheNearestRule(t *testing.T) {
	p := mustLoad(t, "\ufeffrules: [\r\n"+`
		{name: "low", transmitter: "bes", protocols: ["4G"], band: {minHz: 700e6, maxHz: 800e6}},
		{name: "high", transmitter: "bes", protocols: ["5G NR"], band: {minHz: 3.4e9, maxHz: 3.6e9}},
	]`)
	for _, test := range []struct {
		class    int
		centerHz float64
		want     Breach
	}{
		{0, 700e6, Breach{}},
		{1, 3.6e9, Breach{}},
		{0, 2.685e9, Breach{"low", "2685 MHz is outside 700 MHz to 800 MHz"}},
		{1, 2.685e9, Breach{"high", "2685 MHz is outside 3400 MHz to 3600 MHz"}},
		{1, 750e6, Breach{"low", "5G NR is not 4G"}},
		{2, 750e6, Breach{Unlisted, "no rule allows meb"}},
	} {
		got := p.Judge(Transmission{Labels: everything.Classes[test.class], CenterHz: test.centerHz})
		if got == nil {
			got = &Breach{}
		}
		if *got != test.want {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

// In 2026, Denver's clocks go from 02:00 to 03:00 on 8 March at 09:00 UTC, and from 02:00 to 01:00 on 1 November at 08:00 UTC.
func TestSlotsGoByTheClockOnTheWall(t *testing.T) {
	const night, office = `{days: ["Fri"], from: "22:00", to: "06:00"}`, `{from: "09:00", to: "17:00"}`
	for _, test := range []struct {
		slots, start string
		lasts        time.Duration
		allowed      bool
	}{
		{night, "2026-01-09T21:59:59.999-07:00", time.Second, false},
		{night, "2026-01-09T22:00:00-07:00", 8 * time.Hour, true},
		{night, "2026-01-09T22:00:00-07:00", 8*time.Hour + time.Microsecond, false},
		{night, "2026-01-10T00:00:00-07:00", time.Second, true},
		{night, "2026-01-09T00:30:00-07:00", time.Second, false}, // Thursday's night
		{night, "2026-01-10T23:00:00-07:00", time.Second, false},
		{`{days: ["Sat"], from: "23:00", to: "00:00"}`, "2026-01-10T23:59:59-07:00", time.Second, true},
		{`{days: ["Sat"]}`, "2026-01-10T23:59:59-07:00", 2 * time.Second, false},
		{`{days: ["Sat"]}, {days: ["Sun"]}`, "2026-01-10T23:59:59-07:00", 2 * time.Second, true},
		{office, "2026-01-09T10:00:00-07:00", 24 * time.Hour, false}, // Both ends lie inside.
		{office, "2026-03-07T15:30:00Z", time.Second, false},
		{office, "2026-03-08T15:30:00Z", time.Second, true},
		{`{from: "01:00", to: "02:30"}`, "2026-03-08T08:59:58Z", time.Second, true},
		{`{from: "01:00", to: "02:30"}`, "2026-03-08T08:59:58Z", 3 * time.Second, false},
		{`{from: "01:00", to: "02:00"}, {from: "03:00", to: "04:00"}`, "2026-03-08T08:00:00Z", 2 * time.Hour, true},
		{`{from: "01:00", to: "02:00"}`, "2026-11-01T07:00:00Z", 2 * time.Hour, true},
		{`{from: "01:30", to: "03:00"}`, "2026-11-01T07:59:59Z", 2 * time.Second, false},
		{`{from: "01:30", to: "03:00"}`, "2026-11-01T08:30:00Z", time.Hour, true},
	} {
		p := mustLoad(t, `timeZone: "America/Denver", rules: [{name: "r", slots: [`+test.slots+`]}]`)
		start, _ := time.Parse(time.RFC3339Nano, test.start)
		if got := p.Judge(Transmission{Start: start, End: start.Add(test.lasts)}); (got == nil) != test.allowed {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestJudgingAStretchEqualsJudgingEachMinute(t *testing.T) {
	// Clocks change at midnight in Santiago, and by half an hour on Lord Howe.
	for zone, change := range map[string]string{"America/Santiago": "2026-09-06", "Australia/Lord_Howe": "2026-04-04", "Europe/Berlin": "2026-10-25"} {
		p := mustLoad(t, `timeZone: "`+zone+`", rules: [{name: "a", slots: [{days: ["Sat"], from: "12:00", to: "01:45"}]}, {name: "b", slots: [{from: "01:50", to: "11:00"}]}]`)
		midnight, _ := time.Parse(time.DateOnly, change)
		draw, allowedCount := random.New(1, zone), 0
		for range 300 {
			start := midnight.Add(time.Duration(draw.IntN(2880)-1440) * time.Minute)
			end, allowed := start.Add(time.Duration(1+draw.IntN(300))*time.Minute), true
			for at := start; allowed && at.Before(end); at = at.Add(time.Minute) {
				allowed = p.Judge(Transmission{Start: at, End: at}) == nil
			}
			if got := p.Judge(Transmission{Start: start, End: end}); (got == nil) != allowed {
				t.Errorf("%s, %s to %s: got %+v", zone, start, end, got)
			} else if allowed {
				allowedCount++
			}
		}
		if allowedCount < 30 || allowedCount > 270 {
			t.Errorf("%s: %d of 300 were allowed, which tests little", zone, allowedCount)
		}
	}
}

func TestFaultyAndUnjudgeablePoliciesAreRefused(t *testing.T) {
	little := Known{Classes: []sdk.Labels{{"transmitter": "bes"}}}
	for text, want := range map[string]string{
		`rules: [{name: "r", protocols: ["4G"]}]`:                            `rules[0].protocols[0]: rule "r" cannot be judged, since the model does not tell the protocol`,
		`rules: [{name: "r", band: {minHz: 1, maxHz: 2}}]`:                   "give --frequency",
		`timeZone: "UTC", rules: [{name: "r", slots: [{}]}]`:                 "give --start",
		`rules: [{name: "r", slots: [{}]}]`:                                  "slots need a time zone",
		`timeZone: "Denver", rules: []`:                                      `"Denver" is not a time zone`,
		`timeZone: "Local", rules: []`:                                       `"Local" is not a time zone`,
		"rules: [{\nname: \"r\"\ntransmitter: \"bess\"}]":                    `policy.cue:3:1: rules[0].transmitter: the model knows no transmitter "bess"; did you mean "bes"?`,
		`rules: [{name: "r", transmiter: "bes"}]`:                            `did you mean "transmitter"?`,
		`rules: [{name: "r"}, {name: "r"}]`:                                  `the name "r" is taken`,
		`rules: [{transmitter: "bes"}]`:                                      "rules[0].name: this field is required",
		`rules: [{name: "r", band: {minHz: 2, maxHz: 1}}]`:                   "swap them",
		`rules: [{name: "r", slots: [{to: "25:00"}]}]`:                       `"25:00" is not a time of day`,
		`rules: [{name: "r", slots: [{from: "24:00", to: "01:00"}]}]`:        `"24:00" is not a time of day`,
		`rules: [{name: "r", slots: [{from: "08:00", to: "08:00"}]}]`:        "starts when it ends",
		`timeZone: "UTC", rules: [{name: "r", slots: [{days: ["Monday"]}]}]`: `did you mean "Mon"?`,
		``: "rules: this field is required",
	} {
		_, err := load(t, text, little)
		if _, ok := errors.AsType[*spec.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
