package figure

import (
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas is gonum's, with each text held to its measured width, since the viewer's font may be wider.
type svgCanvas struct {
	*vgsvg.Canvas
	// widths has the attributes of each text, in order.
	widths []string
}

func newSVG(w, h vg.Length) vg.CanvasWriterTo { return &svgCanvas{Canvas: vgsvg.New(w, h)} }

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	var held string
	if !strings.ContainsFunc(text, newLettering(false).lacks) {
		held = fmt.Sprintf(`textLength="%.4g" lengthAdjust="spacingAndGlyphs" `, face.Width(text).Points())
	}
	c.widths = append(c.widths, held)
	c.Canvas.FillString(face, at, text)
}

// svgRepairs offer viewers other fonts with the same widths, and give images their true type.
var svgRepairs = strings.NewReplacer(
	`style="font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`, `style="font-family:Liberation Sans,Arial,Helvetica,sans-serif;white-space:pre;`,
	`href="data:image/jpg;`, `href="data:image/png;`)

func (c *svgCanvas) WriteTo(w io.Writer) (int64, error) {
	var written strings.Builder
	if _, err := c.Canvas.WriteTo(&written); err != nil {
		return 0, err
	}
	parts := strings.SplitAfter(svgRepairs.Replace(written.String()), "<text ")
	for i, held := range c.widths {
		parts[i] += held
	}
	return strings.NewReader(strings.Join(parts, "")).WriteTo(w)
}
