// Package figure draws figures with gonum/plot, as SVG and PDF, for one column of a paper.
// Shape and dash tell series apart, so colour is never needed. The same figure gives the same bytes.
package figure

import (
	"bytes"
	"fmt"
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// pageWidth is that of a column in IEEE's journals.
	pageWidth = 3.5 * vg.Inch
	margin    = 3
	width     = pageWidth - 2*margin
)

// Figure is a drawing, with what a report needs to show it.
type Figure struct {
	// Name is that of its files, without their endings.
	Name    string
	Caption string
	// Mark is written above the drawing, and goes wherever it goes.
	Mark    string
	Drawing Drawing
}

// Drawing lays itself out in strips, from the top down. Its text may differ in size between formats.
type Drawing interface {
	strips(l lettering) []strip
}

// strip is a part of a figure, as wide as all of it.
type strip struct {
	height vg.Length
	draw   func(draw.Canvas)
}

// Stack draws several drawings, one above the other.
type Stack []Drawing

func (s Stack) strips(l lettering) (all []strip) {
	for _, drawing := range s {
		all = append(all, drawing.strips(l)...)
	}
	return all
}

// SVG keeps all text as it is, for the viewer's fonts to show.
func (f Figure) SVG() ([]byte, error) {
	return f.render(newLettering(false), newSVG)
}

// PDF embeds its font. A character that it cannot set appears as its code point.
func (f Figure) PDF() ([]byte, error) {
	return f.render(newLettering(true), newPDF)
}

func (f Figure) render(l lettering, newCanvas func(w, h vg.Length) vg.CanvasWriterTo) (content []byte, err error) {
	defer func() { // gonum/plot reports by panic.
		if cause := recover(); cause != nil {
			content, err = nil, fmt.Errorf("drawing %s: %v", f.Name, cause)
		}
	}()
	strips := f.Drawing.strips(l)
	if f.Mark != "" {
		strips = append([]strip{l.line(f.Mark, draw.XRight)}, strips...)
	}
	height := vg.Length(2 * margin)
	for _, s := range strips {
		height += s.height
	}
	canvas := newCanvas(pageWidth, height)
	page := draw.New(canvas)
	fill(page, color.White, page.Rectangle.Path())
	rest := draw.Crop(page, margin, -margin, margin, -margin)
	for _, s := range strips {
		s.draw(draw.Crop(rest, 0, 0, rest.Size().Y-s.height, 0))
		rest.Max.Y -= s.height
	}
	var written bytes.Buffer
	_, err = canvas.WriteTo(&written)
	return written.Bytes(), err
}

func fill(c draw.Canvas, shade color.Color, path vg.Path) {
	c.SetColor(shade)
	c.Fill(path)
}
