package figure

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	markerRadius = 2.1
	// mostMarkers is how many of a line's points are marked.
	mostMarkers = 15
)

// Point is a value, with the ends of its interval if it has one.
type Point struct {
	X, Y   float64
	Bounds *[2]float64
}

// Style is how a series is drawn.
type Style int

// The styles.
const (
	MarkedLine Style = iota
	Dots
	// Steps holds each value until the next.
	Steps
)

// Series is a named run of points, in the order of X. Those that are not finite are left out.
type Series struct {
	Name   string
	Style  Style
	Points []Point
}

// Chart draws series against a number.
type Chart struct {
	XLabel, YLabel string
	Series         []Series
	// Short is for a chart that is stacked with another.
	Short bool
}

func (ch Chart) strips(l lettering) []strip {
	p, height := newPlot(l, ch.XLabel, ch.YLabel), vg.Length(130)
	if ch.Short {
		height = 82
	}
	p.Add(faintGrid())
	var xs, ys []float64
	var keys []key
	for i, s := range ch.Series {
		s.Points = slices.DeleteFunc(slices.Clone(s.Points), func(at Point) bool { return !finite(at.X + at.Y) })
		for _, at := range s.Points {
			if xs, ys = append(xs, at.X), append(ys, at.Y); at.Bounds != nil {
				ys = append(ys, at.Bounds[:]...)
			}
		}
		if p.Add(s.painter(look(i), ch.sidestep(i))); s.Name != "" {
			keys = append(keys, key{name: s.Name, look: look(i), line: s.Style != Dots, marker: s.Style != Steps})
		}
	}
	if len(xs) == 0 {
		return []strip{l.line("No values of "+ch.YLabel, draw.XCenter)}
	}
	cover(&p.X, xs...)
	cover(&p.Y, ys...)
	if !slices.ContainsFunc(xs, func(x float64) bool { return x != math.Trunc(x) }) {
		p.X.Tick.Marker = roundTicks{most: 7, finest: 1}
	}
	strips := []strip{plotStrip(p, tall(height))}
	if len(keys) > 0 {
		strips = append(strips, legend(l, keys)...)
	}
	return strips
}

// sidestep moves a series a little to one side, where intervals would hide each other.
func (ch Chart) sidestep(series int) vg.Length {
	bounded := func(s Series) bool {
		return slices.ContainsFunc(s.Points, func(at Point) bool { return at.Bounds != nil })
	}
	if !slices.ContainsFunc(ch.Series, bounded) {
		return 0
	}
	n := vg.Length(len(ch.Series))
	return (vg.Length(series) - (n-1)/2) * min(3, 12/n)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func (s Series) painter(k look, sidestep vg.Length) painter {
	return func(c draw.Canvas, place func(x, y float64) vg.Point) {
		at := func(x, y float64) vg.Point { return place(x, y).Add(vg.Point{X: sidestep}) }
		var line, marked []vg.Point
		every := 1 + (len(s.Points)-1)/mostMarkers
		for i, point := range s.Points {
			if s.Style == Steps && i > 0 {
				line = append(line, at(point.X, s.Points[i-1].Y))
			}
			line = append(line, at(point.X, point.Y))
			if s.Style == Dots || s.Style == MarkedLine && (len(s.Points)-1-i)%every == 0 {
				marked = append(marked, at(point.X, point.Y))
			}
			if point.Bounds != nil {
				whiskers(c, k.colour(), at(point.X, point.Bounds[0]), at(point.X, point.Bounds[1]), vg.Point{X: 1.5})
			}
		}
		if s.Style != Dots && len(line) > 1 {
			c.StrokeLines(k.line(), line)
		}
		radius := vg.Length(markerRadius)
		if len(marked) > 2*mostMarkers {
			radius *= 0.6
		}
		k.mark(c, radius, marked...)
	}
}

// whiskers draws an interval, with caps that reach to either side of its ends.
func whiskers(c draw.Canvas, shade color.Color, low, high, reach vg.Point) {
	c.StrokeLines(draw.LineStyle{Color: shade, Width: 0.5},
		[]vg.Point{low, high}, []vg.Point{low.Sub(reach), low.Add(reach)}, []vg.Point{high.Sub(reach), high.Add(reach)})
}

// Ranges draws a value and its interval for each of some names. The points' X is not used.
type Ranges struct {
	Label  string
	Names  []string
	Points []Point
}

func (r Ranges) strips(l lettering) []strip {
	p, height := newPlot(l, r.Label, ""), 12*vg.Length(len(r.Names))
	nameTicks(l, &p.Y, r.Names, height, 0.5*width)
	fromTheTop(&p.Y)
	var values []float64
	for _, point := range r.Points {
		values = append(append(values, point.Y), cmp.Or(point.Bounds, &[2]float64{point.Y, point.Y})[:]...)
	}
	cover(&p.X, values...)
	p.X.Tick.Marker = roundTicks{most: 5}
	p.Add(faintGrid(), painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		for i, point := range r.Points {
			if look(0).mark(c, markerRadius, at(point.Y, float64(i))); point.Bounds != nil {
				whiskers(c, color.Black, at(point.Bounds[0], float64(i)), at(point.Bounds[1], float64(i)), vg.Point{Y: 2})
			}
		}
	}))
	return []strip{plotStrip(p, tall(height))}
}
