package figure

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Confusion draws counts by true class and then by predicted class. A cell is as dark as its share of its row.
type Confusion struct {
	Classes []string
	Counts  [][]int
}

func (m Confusion) strips(l lettering) []strip {
	const side, widestName, smallestCount = 0.65 * width, 0.27 * width, 4.5
	p := newPlot(l, "Predicted class", "True class")
	nameTicks(l, &p.X, m.Classes, side, widestName)
	nameTicks(l, &p.Y, m.Classes, side, widestName)
	fromTheTop(&p.Y)
	n, greatest := len(m.Classes), 0
	for i, name := range m.Classes {
		if _, wide := l.set(name, tickSize); wide > side/vg.Length(n) {
			p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
		}
		greatest = max(greatest, slices.Max(m.Counts[i]))
	}
	p.Add(painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		_, wide := l.set(strconv.Itoa(greatest), 1)
		cell := c.Size().X / vg.Length(n)
		size := min(labelSize, 0.88*cell/wide, 0.8*cell)
		for truth, row := range m.Counts {
			support := 0
			for _, count := range row {
				support += count
			}
			for predicted, count := range row {
				if count == 0 {
					continue
				}
				x, y, share := float64(predicted), float64(truth), float64(count)/float64(support)
				fill(c, blend(0.06+0.94*share), vg.Rectangle{Min: at(x-0.5, y+0.5), Max: at(x+0.5, y-0.5)}.Path())
				ink := color.Black
				if share > 0.5 {
					ink = color.White
				}
				if size >= smallestCount {
					l.write(c, strconv.Itoa(count), size, draw.XCenter, ink, at(x, y))
				}
			}
		}
		frame(c)
	}))
	return []strip{plotStrip(p, func(w vg.Length) vg.Length { return min(w, 44*vg.Length(n)) })}
}

// blend runs from white at 0 to a dark blue at 1.
func blend(share float64) color.Color {
	toward := func(end float64) uint8 { return uint8(math.Round(255 + share*(end-255))) }
	return color.RGBA{toward(8), toward(48), toward(107), 255}
}

func frame(c draw.Canvas) {
	c.SetLineStyle(hairline)
	c.Stroke(c.Rectangle.Path())
}

// Map draws points by their class, on axes that mean nothing. Each class's number stands at its middle.
type Map struct {
	Classes []string
	Points  [][2]float32
	// Of holds an index into Classes for each point.
	Of []int32
}

func (m Map) strips(l lettering) []strip {
	p := newPlot(l, "", "")
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.ConstantTicks{}, plot.ConstantTicks{}
	var xs, ys []float64
	for _, point := range m.Points {
		xs, ys = append(xs, float64(point[0])), append(ys, float64(point[1]))
	}
	cover(&p.X, xs...)
	cover(&p.Y, ys...)
	var keys []key
	for class, name := range m.Classes {
		keys = append(keys, key{name: strconv.Itoa(class+1) + "  " + name, look: look(class), marker: true})
	}
	p.Add(painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
		byClass := make([][]vg.Point, len(m.Classes))
		for i, class := range m.Of {
			byClass[class] = append(byClass[class], at(xs[i], ys[i]))
		}
		for class, places := range byClass {
			look(class).mark(c, 1.35, places...)
		}
		var taken []vg.Point
		for class, places := range byClass {
			if place, ok := freeMiddle(places, taken); ok {
				taken = append(taken, place)
				tag(c, l, strconv.Itoa(class+1), place)
			}
		}
		frame(c)
	}))
	return append([]strip{plotStrip(p, tall(0.8*width))}, legend(l, keys)...)
}

// freeMiddle is the place that lies nearest to all the others, of those clear of what is taken.
func freeMiddle(places, taken []vg.Point) (middle vg.Point, found bool) {
	distance := func(a, b vg.Point) float64 { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) }
	least := math.Inf(1)
	for _, place := range places {
		sum := 0.0
		for _, other := range places {
			sum += distance(place, other)
		}
		if sum < least && !slices.ContainsFunc(taken, func(other vg.Point) bool { return distance(place, other) < 13 }) {
			middle, least, found = place, sum, true
		}
	}
	return middle, found
}

func tag(c draw.Canvas, l lettering, text string, at vg.Point) {
	_, wide := l.set(text, smallSize)
	half := vg.Point{X: wide/2 + 1.2, Y: 0.6 * smallSize}
	c.Rectangle = vg.Rectangle{Min: at.Sub(half), Max: at.Add(half)}
	fill(c, color.White, c.Rectangle.Path())
	frame(c)
	l.write(c, text, smallSize, draw.XCenter, color.Black, at)
}
