// Package words builds the phrases of messages.
package words

import (
	"fmt"
	"math"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

var oddPlurals = map[string]string{"search": "searches"}

// Count gives "1 recording" or "1,200 recordings".
func Count[N int | int64](n N, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(int(n), noun, oddPlurals[noun])
}

// Few lists the first names of a long list, and counts the rest.
func Few(names []string) string {
	const shown = 6
	if len(names) <= shown+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
}

// Suggest gives `did you mean "x"?` for the choice nearest to name, or lists the choices if none is near.
func Suggest(name string, choices []string) string {
	if len(choices) == 0 {
		return "there is none to choose from"
	}
	nearest, least := "", math.MaxInt
	for _, choice := range choices {
		typed, meant := strings.ToLower(name), strings.ToLower(choice)
		distance := levenshtein.ComputeDistance(typed, meant)
		slip := distance <= max(2, len(meant)/3) && distance < max(len(typed), len(meant))
		part := min(len(typed), len(meant)) >= 3 && (strings.Contains(meant, typed) || strings.Contains(typed, meant))
		if (slip || part) && distance < least {
			nearest, least = choice, distance
		}
	}
	if nearest == "" {
		return "choose from " + strings.Join(choices, ", ")
	}
	return fmt.Sprintf("did you mean %q?", nearest)
}

// Rate gives a sample rate as "7.68 MS/s".
func Rate(rateHz float64) string {
	if rateHz == 0 {
		return "an unknown rate"
	}
	return humanize.SIWithDigits(rateHz, 6, "S/s")
}
