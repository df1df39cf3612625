package figure

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// look is how one series is drawn. Twelve in a row differ in their markers.
type look int

// palette is after Okabe and Ito, for colour-blind readers, with its light colours darkened for print.
var palette = []color.RGBA{
	{0, 0, 0, 255}, {0, 114, 178, 255}, {213, 94, 0, 255}, {0, 140, 100, 255}, {180, 90, 145, 255}, {170, 120, 0, 255}, {60, 150, 205, 255},
}

var dashes = [][]vg.Length{nil, {4, 2}, {1, 1.5}, {5, 1.5, 1, 1.5}}

// marker is a regular polygon, or the spokes to its corners.
type marker struct {
	corners        int
	turn           float64 // of the first corner, in whole turns
	size           vg.Length
	hollow, spokes bool
}

var markers = []marker{
	{corners: 12, size: 0.95}, {corners: 4, turn: 0.125, size: 1.15, hollow: true}, {corners: 3, turn: 0.25, size: 1.3},
	{corners: 4, turn: 0.125, size: 1.3, spokes: true}, {corners: 12, size: 0.95, hollow: true}, {corners: 4, size: 1.25},
	{corners: 3, turn: 0.75, size: 1.25, hollow: true}, {corners: 4, size: 1.3, spokes: true}, {corners: 4, turn: 0.125, size: 1.2},
	{corners: 3, turn: 0.25, size: 1.25, hollow: true}, {corners: 3, turn: 0.75, size: 1.3}, {corners: 4, size: 1.2, hollow: true},
}

func (k look) colour() color.Color { return palette[int(k)%len(palette)] }

func (k look) line() draw.LineStyle {
	return draw.LineStyle{Color: k.colour(), Width: 0.9, Dashes: dashes[int(k)%len(dashes)]}
}

// mark draws markers as one path, which keeps a file of a thousand small.
func (k look) mark(c draw.Canvas, radius vg.Length, places ...vg.Point) {
	m := markers[int(k)%len(markers)]
	var path vg.Path
	for _, at := range places {
		for corner := range m.corners {
			sin, cos := math.Sincos(2 * math.Pi * (m.turn + float64(corner)/float64(m.corners)))
			to := at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius * m.size))
			switch {
			case m.spokes:
				path.Move(at)
				path.Line(to)
			case corner == 0:
				path.Move(to)
			default:
				path.Line(to)
			}
		}
		if !m.spokes {
			path.Close()
		}
	}
	if len(path) > 0 && (m.hollow || m.spokes) {
		c.SetLineStyle(draw.LineStyle{Color: k.colour(), Width: radius / 3.5})
		c.Stroke(path)
	} else if len(path) > 0 {
		fill(c, k.colour(), path)
	}
}

// key is one entry of a legend.
type key struct {
	name         string
	look         look
	line, marker bool
}

// legend sets keys in as many columns as fit. It lies below the plot, where it hides nothing.
func legend(l lettering, keys []key) []strip {
	const mostKeys, sample, gap, pitch = 48, 17, 3, 1.35 * tickSize
	var more []strip
	if len(keys) > mostKeys {
		keys, more = keys[:mostKeys], []strip{l.line(fmt.Sprintf("and %d more", len(keys)-mostKeys), draw.XLeft)}
	}
	var widest, icon vg.Length = 0, 6
	for i := range keys {
		keys[i].name = l.fit(keys[i].name, tickSize, width-sample-gap)
		_, wide := l.set(keys[i].name, tickSize)
		if widest = max(widest, wide); keys[i].line {
			icon = sample
		}
	}
	cell := icon + gap + widest + 2*gap
	columns := max(1, min(len(keys), int((width+2*gap)/cell)))
	rows := (len(keys) + columns - 1) / columns
	columns = (len(keys) + rows - 1) / rows
	return append([]strip{{vg.Length(rows)*pitch + gap, func(c draw.Canvas) {
		left := c.Center().X - (vg.Length(columns)*cell-2*gap)/2
		for i, k := range keys {
			at := vg.Point{X: left + vg.Length(i/rows)*cell, Y: c.Max.Y - gap - (vg.Length(i%rows)+0.5)*pitch}
			if k.line {
				c.StrokeLine2(k.look.line(), at.X, at.Y, at.X+icon, at.Y)
			}
			if k.marker {
				k.look.mark(c, markerRadius, vg.Point{X: at.X + icon/2, Y: at.Y})
			}
			l.write(c, k.name, tickSize, draw.XLeft, color.Black, vg.Point{X: at.X + icon + gap, Y: at.Y})
		}
	}}}, more...)
}
