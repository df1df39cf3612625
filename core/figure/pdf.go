package figure

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	imagedraw "image/draw"
	"image/png"
	"io"
	"math"
	"slices"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas is a [vg.Canvas] for opaque colours, one font, and paths without arcs. gonum's own garbles
// all but ASCII, embeds the whole font, and writes the date.
type pdfCanvas struct {
	doc  *fpdf.Fpdf
	w, h vg.Length
	// widest is the width of the latest image, in pixels.
	widest int
}

func newPDF(w, h vg.Length) vg.CanvasWriterTo {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: w.Points(), Ht: h.Points()}})
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.AddUTF8FontFromBytes("sans", "", slices.Clone(liberationsansregular.TTF)) // It writes to what it is given.
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	return &pdfCanvas{doc: doc, w: w, h: h}
}

// xy gives a point as fpdf takes it, from the top left. Transforms are PDF's own, from the bottom left.
func (c *pdfCanvas) xy(p vg.Point) (x, y float64) { return p.X.Points(), (c.h - p.Y).Points() }

func (c *pdfCanvas) Size() (w, h vg.Length)   { return c.w, c.h }
func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }
func (c *pdfCanvas) Push()                    { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()                     { c.doc.TransformEnd() }
func (c *pdfCanvas) Scale(x, y float64)       { c.doc.Transform(fpdf.TransformMatrix{A: x, D: y}) }
func (c *pdfCanvas) Fill(path vg.Path)        { c.draw(path, "F") }

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.doc.GetLineWidth() > 0 {
		c.draw(path, "D")
	}
}

func (c *pdfCanvas) Translate(by vg.Point) {
	c.doc.Transform(fpdf.TransformMatrix{A: 1, D: 1, E: by.X.Points(), F: by.Y.Points()})
}

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.doc.Transform(fpdf.TransformMatrix{A: cos, B: sin, C: -sin, D: cos})
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	var lengths []float64
	for _, length := range pattern {
		lengths = append(lengths, length.Points())
	}
	c.doc.SetDashPattern(lengths, offset.Points())
}

func (c *pdfCanvas) SetColor(shade color.Color) {
	rgb := color.RGBAModel.Convert(shade).(color.RGBA)
	for _, set := range []func(r, g, b int){c.doc.SetDrawColor, c.doc.SetFillColor, c.doc.SetTextColor} {
		set(int(rgb.R), int(rgb.G), int(rgb.B))
	}
}

func (c *pdfCanvas) draw(path vg.Path, style string) {
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.xy(step.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.xy(step.Pos))
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("a path has a curve")
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.doc.SetFont("sans", "", face.Font.Size.Points())
	x, y := c.xy(at)
	c.doc.Text(x, y, text)
}

func (c *pdfCanvas) DrawImage(in vg.Rectangle, picture image.Image) {
	// fpdf writes images of one width in a random order. So each is padded to be the widest, and then clipped.
	size := picture.Bounds().Size()
	c.widest = max(c.widest+1, size.X)
	padded := image.NewRGBA(image.Rect(0, 0, c.widest, size.Y))
	imagedraw.Draw(padded, padded.Rect, image.White, image.Point{}, imagedraw.Src)
	imagedraw.Draw(padded, padded.Rect, picture, picture.Bounds().Min, imagedraw.Src)
	var encoded bytes.Buffer
	c.doc.SetError(png.Encode(&encoded, padded))
	name, options := fmt.Sprint(c.widest), fpdf.ImageOptions{ImageType: "png"}
	c.doc.RegisterImageOptionsReader(name, options, &encoded)
	x, y := c.xy(vg.Point{X: in.Min.X, Y: in.Max.Y})
	w, h := in.Size().X.Points(), in.Size().Y.Points()
	c.doc.ClipRect(x, y, w, h, false)
	c.doc.ImageOptions(name, x, y, w*float64(c.widest)/float64(size.X), h, false, options, 0, "")
	c.doc.ClipEnd()
}

func (c *pdfCanvas) WriteTo(w io.Writer) (int64, error) {
	var written bytes.Buffer
	if err := c.doc.Output(&written); err != nil {
		return 0, err
	}
	return written.WriteTo(w)
}
