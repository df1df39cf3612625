package policy

import (
	"slices"
	"time"
)

const day = 24 * time.Hour

// slot is a stretch of the day by the clock on the wall.
type slot struct {
	Days     []string
	From, To string

	from, to time.Duration
}

// holds reports whether a local time lies in the slot.
func (s slot) holds(at time.Time) bool {
	now, today := timeOfDay(at), at.Weekday()
	if s.from < s.to {
		return s.startsOn(today) && s.from <= now && now < s.to
	}
	return s.startsOn(today) && now >= s.from || s.startsOn((today+6)%7) && now < s.to
}

func (s slot) startsOn(weekday time.Weekday) bool {
	return s.Days == nil || slices.Contains(s.Days, weekday.String()[:3])
}

// timeOfDay is what the clock shows. On the day that clocks change, that is not the time since midnight.
func timeOfDay(at time.Time) time.Duration {
	hour, minute, second := at.Clock()
	return time.Duration((hour*60+minute)*60+second)*time.Second + time.Duration(at.Nanosecond())
}

// parseTimeOfDay reads "08:30" or "24:00".
func parseTimeOfDay(text string) (time.Duration, bool) {
	if text == "24:00" {
		return day, true
	}
	at, err := time.Parse("15:04", text)
	return timeOfDay(at), err == nil
}
