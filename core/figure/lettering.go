package figure

import (
	"fmt"
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rf-exp.example/rf-exp.git/internal/words"
)

// The sizes of text, in points.
const (
	labelSize = 8
	tickSize  = 7
	smallSize = 6
)

var sans = font.Font{Typeface: "Liberation", Variant: "Sans"}

// lettering is a [text.Handler] for users' text, in any script, on one line.
type lettering struct {
	text.Plain
	// spellOut gives what the font lacks as code points. Otherwise room is left for another font.
	spellOut bool
}

func newLettering(spellOut bool) lettering {
	return lettering{Fonts: font.DefaultCache, spellOut: spellOut}
}

// lacks reports whether the font cannot set a character. It has Hebrew, but nothing here reorders that.
func (l lettering) lacks(r rune) bool {
	if r <= unicode.MaxASCII {
		return false
	}
	glyph, err := l.Fonts.Lookup(sans, 0).Face.GlyphIndex(nil, r)
	return err != nil || glyph == 0 || unicode.Is(unicode.Hebrew, r)
}

// set returns text as it is drawn, and its width.
func (l lettering) set(given string, size vg.Length) (string, vg.Length) {
	var drawn, measured strings.Builder
	for _, r := range words.Printable(given) {
		as, asWide := string(r), string(r)
		if l.spellOut && l.lacks(r) {
			as = fmt.Sprintf("[%X]", r)
			asWide = as
		} else if l.lacks(r) {
			asWide = "—" // An em, as an ideograph takes.
		}
		drawn.WriteString(as)
		measured.WriteString(asWide)
	}
	face := l.Fonts.Lookup(sans, size)
	return drawn.String(), face.Width(measured.String())
}

func (l lettering) Lines(given string) []string { return []string{given} }

func (l lettering) Box(given string, f font.Font) (width, height, depth vg.Length) {
	_, width = l.set(given, f.Size)
	extents := l.Extents(f)
	return width, extents.Ascent, extents.Descent
}

func (l lettering) Draw(c vg.Canvas, given string, style text.Style, at vg.Point) {
	drawn, width := l.set(given, style.Font.Size)
	if assumed, _, _ := l.Plain.Box(drawn, style.Font); assumed > 0 {
		style.XAlign *= text.XAlignment(width / assumed)
	}
	l.Plain.Draw(c, drawn, style, at)
}

func (l lettering) style(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{Color: color.Black, Font: font.From(sans, size), XAlign: x, YAlign: y, Handler: l}
}

// write draws text whose capitals are centred on a height.
func (l lettering) write(c draw.Canvas, given string, size vg.Length, x text.XAlignment, shade color.Color, at vg.Point) {
	style := l.style(size, x, draw.YBottom)
	style.Color = shade
	c.FillText(style, vg.Point{X: at.X, Y: at.Y - 0.45*size}, given)
}

// fit shortens text to a width. It keeps both ends, since names often differ only there.
func (l lettering) fit(given string, size, most vg.Length) string {
	runes := []rune(given)
	for keep := min(len(runes), int(4*most/size)); keep > 0; keep-- {
		short := given
		if keep < len(runes) {
			short = string(runes[:(keep+1)/2]) + "…" + string(runes[len(runes)-keep/2:])
		}
		if _, width := l.set(short, size); width <= most {
			return short
		}
	}
	return strings.Repeat("…", min(1, len(runes)))
}

// line is a strip of one line of text.
func (l lettering) line(given string, x text.XAlignment) strip {
	return strip{1.5 * tickSize, func(c draw.Canvas) {
		l.write(c, l.fit(given, tickSize, width), tickSize, x, color.Black, vg.Point{X: c.X(-float64(x)), Y: c.Y(0.6)})
	}}
}
