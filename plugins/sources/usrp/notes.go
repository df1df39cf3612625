package usrp

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/internal/words"
)

// faintestDB is the SNR below which a transmitter may not have been heard at all.
const faintestDB = -15

// notes tells the user about the recordings on disk.
func notes(c config, takes []*take, dir string) []string {
	var all []string
	var made []sigmf.Meta
	var pendingBytes int64
	for _, t := range takes {
		if !t.complete {
			pendingBytes += 8 * (t.Samples - t.stored) * int64(t.Streams)
		}
		if t.complete {
			made = append(made, t.meta)
		} else if t.stored > 0 {
			all = append(all, fmt.Sprintf("%s was cut short at %s of %d, and will be completed after a gap.", t.Path, words.Count(t.stored, "sample"), t.Samples))
		}
	}
	if hasOtherSettings(takes, dir) {
		all = append(all, fmt.Sprintf("%s has recordings that were made with other settings. They stay as they are, and do not stand in for these.", dir))
	}
	if len(made) < len(takes) {
		all = append(all, fmt.Sprintf("%s: %s still to be recorded.", c.count(len(takes)-len(made)), humanize.Bytes(uint64(pendingBytes))))
	}
	if len(made) == 0 {
		return all
	}
	what := c.count(len(made))
	all = append(all, fmt.Sprintf("%s: made %s. Every run reuses them from %s.", what, whenMade(made), dir))
	for _, detail := range slices.Concat(departures(c, made[0]), gapCounts(made), reception(made)) {
		all = append(all, what+": "+detail+".")
	}
	return all
}

// count gives the form "15 recordings at a transmit gain of 20 dB".
func (c config) count(recordings int) string {
	what := words.Count(recordings, "recording")
	if c.simulated() {
		what = words.Count(recordings, "simulated recording")
	}
	if c.Transmit != nil {
		what += fmt.Sprintf(" at a transmit gain of %g dB", c.Transmit.GainDB)
	}
	return what
}

// hasOtherSettings reports whether a take that is missing has a namesake on disk.
func hasOtherSettings(takes []*take, dir string) bool {
	withoutHash := func(name string) string { return name[:max(0, strings.LastIndex(name, "_"))] }
	entries, _ := os.ReadDir(dir) // It need not exist.
	present := map[string]bool{}
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), sigmf.DataSuffix) {
			present[withoutHash(entry.Name())] = true
		}
	}
	return slices.ContainsFunc(takes, func(t *take) bool { return t.meta.Global.Radio == nil && present[withoutHash(filepath.Base(t.Path))] })
}

func startOf(c sigmf.Capture) time.Time {
	start, _ := time.Parse(time.RFC3339, string(c.Datetime)) // A time that was edited away shows as the year 1.
	return start.UTC()
}

func whenMade(made []sigmf.Meta) string {
	var times []string
	for _, meta := range made {
		for _, capture := range meta.Captures {
			times = append(times, startOf(capture).Format("2006-01-02 15:04"))
		}
	}
	if first, last := slices.Min(times), slices.Max(times); first != last {
		return first + " to " + last + " UTC"
	}
	return times[0] + " UTC"
}

// departures tells where the radio rounded or clipped a setting.
func departures(c config, meta sigmf.Meta) []string {
	var all []string
	if rateHz := float64(meta.Global.SampleRateHz); math.Abs(rateHz-c.SampleRateHz) > 1e-6*rateHz {
		all = append(all, fmt.Sprintf("the radio gave %s, not %s", words.Rate(rateHz), words.Rate(c.SampleRateHz)))
	}
	gain := func(kind string, chain sigmf.Chain, askedDB float64) {
		if math.Abs(chain.GainDB-askedDB) > 0.01 {
			all = append(all, fmt.Sprintf("%s gave a %s gain of %g dB, not %g", chain.Board, kind, chain.GainDB, askedDB))
		}
	}
	for _, chain := range meta.Global.Radio.Receivers {
		gain("receive", chain, c.GainDB)
	}
	if c.Transmit != nil {
		gain("transmit", meta.Global.Radio.Sent.Transmitter, c.Transmit.GainDB)
	}
	return all
}

func gapCounts(made []sigmf.Meta) []string {
	var causes []string
	var lost int64
	for _, meta := range made {
		for i, capture := range meta.Captures[1:] {
			if causes = append(causes, capture.Gap); capture.Gap != gapInterrupted {
				lost += missingBefore(capture) - missingBefore(meta.Captures[i])
			}
		}
	}
	if causes == nil {
		return nil
	}
	return []string{fmt.Sprintf("%s (%s), with %s lost while receiving; no window spans a gap", words.Count(len(causes), "gap"), tally(causes), words.Count(lost, "sample"))}
}

// missingBefore counts the samples of all gaps up to a capture.
func missingBefore(c sigmf.Capture) int64 {
	if c.GlobalIndex == nil {
		return 0
	}
	return int64(*c.GlobalIndex - c.Start)
}

// reception tells how well the bench's transmitter was heard.
func reception(made []sigmf.Meta) []string {
	var noise, burst []float64
	var spoiled []string
	for _, meta := range made {
		if sent := meta.Global.Radio.Sent; sent != nil {
			noise, burst, spoiled = append(noise, sent.NoisePower...), append(burst, sent.BurstPower...), append(spoiled, sent.Spoiled...)
		}
	}
	if noise == nil {
		return nil
	}
	snr := snrDB(noise, burst)
	all := []string{fmt.Sprintf("the SNR is about %.1f dB", snr)}
	if snr < faintestDB {
		all[0] = "the transmitter was NOT heard above the noise; check its antenna and gain"
	}
	if spoiled != nil {
		all = append(all, fmt.Sprintf("%s had to be sent again (%s)", words.Count(len(spoiled), "burst"), tally(spoiled)))
	}
	return all
}

// tally gives "lost packet: 1, overflow: 2".
func tally(causes []string) string {
	counts := map[string]int{}
	for _, cause := range causes {
		counts[cause]++
	}
	parts := slices.Sorted(maps.Keys(counts))
	for i, cause := range parts {
		parts[i] = fmt.Sprintf("%s: %d", cause, counts[cause])
	}
	return strings.Join(parts, ", ")
}
