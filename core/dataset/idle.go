package dataset

import (
	"context"
	"errors"
	"fmt"
	"sort"

	"github.com/dustin/go-humanize"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// Bursts lists, in order, the parts of a recording's segments that are not idle air.
func (s *Samples) Bursts(ctx context.Context, h *host.Host, recording int) (bursts []activity.Burst, err error) {
	r := s.Recordings[recording]
	if r.Continuous {
		return []activity.Burst{{End: r.Samples}}, nil
	}
	settings := activity.Settings{SampleRateHz: r.SampleRateHz, Streams: r.Streams}
	if format, err := sampleformat.Parse(r.Format); err == nil {
		settings.Step = format.Step()
	}
	var finder *activity.Finder
	left, at, width := stretches([]sdk.Recording{r}), int64(0), int64(2*r.Streams)
	err = s.Scan(ctx, h, recording, func(block []float32) error {
		end := at + int64(len(block))/width
		if !Finite(block) {
			return s.notFinite(sdk.Span{Recording: int32(recording), Offset: at, Samples: int32(end - at)})
		}
		for ; len(left) > 0 && left[0].start < end; left = left[1:] {
			one := left[0]
			if finder == nil {
				finder = activity.NewFinder(settings, one.start, one.samples)
			}
			if finder.Feed(block[max(0, one.start-at)*width : (min(end, one.end())-at)*width]); one.end() > end {
				break
			}
			bursts, finder = append(bursts, finder.Bursts()...), nil
		}
		at = end
		return nil
	})
	return bursts, err
}

func (s stretch) end() int64 { return s.start + s.samples }

// busy gives the parts of a stretch that a recording's bursts cover. One shorter than a window grows to that
// length about its middle, as far as the stretch has room.
func (s stretch) busy(bursts []activity.Burst) (parts []stretch) {
	first := sort.Search(len(bursts), func(i int) bool { return bursts[i].End > s.start })
	for _, b := range bursts[first:] {
		if b.Start >= s.end() {
			break
		}
		start, end := max(b.Start, s.start), min(b.End, s.end())
		if span := min(s.span, s.samples); end-start < span {
			start = min(max(s.start, (start+end-span)/2), s.end()-span)
			end = start + span
		}
		if last := len(parts) - 1; last >= 0 && start <= parts[last].end() {
			parts[last].samples = max(end, parts[last].end()) - parts[last].start
			continue
		}
		part := s
		part.start, part.samples = start, end-start
		parts = append(parts, part)
	}
	return parts
}

// SkipIdle keeps the windows to each recording's bursts. Call it before any window is asked for.
func (d *Data) SkipIdle(bursts [][]activity.Burst) error {
	busy := func(all []stretch) (kept []stretch) {
		for _, s := range all {
			kept = append(kept, s.busy(bursts[s.recording])...)
		}
		return kept
	}
	before := 0
	d.strangers = busy(d.strangers)
	for i, p := range d.pools {
		kept := busy(p.stretches)
		if class, ok := d.absentClass(kept); ok && (d.trained == nil || len(kept) == 0) {
			return sdk.ConfigErrorf("windows.skipIdle", "class %q has only idle air in the %s set; check its recordings, or set this to false", class, p.parts[0].Phase())
		}
		before += room(p.stretches, 0)
		d.Idle += max(0, room(p.stretches, 0)-room(kept, 0))
		d.pools[i].stretches = kept
	}
	if d.Idle > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("Left out as idle air: %s of the %s that the recordings hold.", humanize.Comma(int64(d.Idle)), words.Count(before, "window")))
	}
	if d.trained != nil {
		d.matchQuotas()
		return nil
	}
	err := d.countWindows()
	if blame, ok := errors.AsType[*sdk.ConfigError](err); ok && d.Idle > 0 {
		blame.Message += ". " + d.Notes[len(d.Notes)-1]
	}
	return err
}
