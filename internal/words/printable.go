package words

import (
	"strings"
	"unicode"
)

// Printable keeps a user's text on one line and free of commands: white space becomes a space, and a
// control character or a byte that is no UTF-8 becomes U+FFFD.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
