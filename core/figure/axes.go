package figure

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var hairline = draw.LineStyle{Color: color.Black, Width: 0.5}

// newPlot returns empty axes in the package's style.
func newPlot(l lettering, xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor, p.TextHandler = nil, l
	p.Title.TextStyle, p.Title.Padding = l.style(tickSize, draw.XCenter, draw.YTop), 1
	p.X.Label.Text, p.Y.Label.Text = l.fit(xLabel, labelSize, 0.8*width), yLabel
	p.X.Tick.Label, p.Y.Tick.Label = l.style(tickSize, draw.XCenter, draw.YTop), l.style(tickSize, draw.XRight, draw.YCenter)
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle, axis.Label.Padding = l.style(labelSize, draw.XCenter, draw.YBottom), 2
		axis.Padding, axis.Tick.Length, axis.Tick.Marker = 0, 2.5, roundTicks{most: 6}
	}
	return p
}

// painter is a [plot.Plotter] that is given the way from data to the page.
type painter func(c draw.Canvas, at func(x, y float64) vg.Point)

func (paint painter) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	paint(c, func(x, y float64) vg.Point { return vg.Point{X: toX(x), Y: toY(y)} })
}

func faintGrid() *plotter.Grid {
	faint := draw.LineStyle{Color: color.Gray{Y: 222}, Width: 0.4}
	return &plotter.Grid{Vertical: faint, Horizontal: faint}
}

// cover sets an axis to show some values, with a little room on each side.
func cover(axis *plot.Axis, values ...float64) {
	for _, value := range values {
		axis.Min, axis.Max = min(axis.Min, value), max(axis.Max, value)
	}
	room := 0.04 * (axis.Max - axis.Min)
	if room <= 1e-9*math.Abs(axis.Max) {
		room = max(0.05*math.Abs(axis.Max), 0.01)
	}
	axis.Min, axis.Max = axis.Min-room, axis.Max+room
}

// roundTicks puts ticks at multiples of 1, 2 or 5 times a power of ten, and at least finest apart.
type roundTicks struct {
	most   int
	finest float64
}

func (r roundTicks) Ticks(low, high float64) []plot.Tick {
	least := max(r.finest, (high-low)/float64(r.most))
	step := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < least {
			step *= factor
		}
	}
	var ticks []plot.Tick
	for i := range r.most + 1 {
		value := (math.Ceil(low/step) + float64(i)) * step
		label := strconv.FormatFloat(value, 'f', max(0, -int(math.Floor(math.Log10(step)))), 64)
		if len(label) > 8 {
			label = strconv.FormatFloat(value, 'g', 6, 64)
		}
		if value <= high {
			ticks = append(ticks, plot.Tick{Value: value, Label: strings.Replace(label, "-", "−", 1)})
		}
	}
	return ticks
}

// nameTicks names the places 0, 1, 2 and so on of an axis, or as many of them as have room in its length.
func nameTicks(l lettering, axis *plot.Axis, names []string, length, widest vg.Length) {
	var ticks plot.ConstantTicks
	every := int(math.Ceil(float64(vg.Length(len(names)) * smallSize / length)))
	size := vg.Length(tickSize)
	if vg.Length(len(names))*tickSize > length {
		size = smallSize
	}
	for i := 0; i < len(names); i += every {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: l.fit(names[i], size, widest)})
	}
	axis.Min, axis.Max, axis.Tick.Marker, axis.Tick.Label.Font.Size = -0.5, float64(len(names))-0.5, ticks, size
}

func fromTheTop(axis *plot.Axis) { axis.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}} }

// plotStrip is the strip in which a plot's data area has the height that is given for its width.
func plotStrip(p *plot.Plot, height func(width vg.Length) vg.Length) strip {
	trial := draw.Canvas{Max: vg.Point{X: width, Y: 2 * width}}
	data := p.DataCanvas(trial).Size()
	return strip{trial.Size().Y - data.Y + height(data.X), p.Draw}
}

func tall(height vg.Length) func(vg.Length) vg.Length {
	return func(vg.Length) vg.Length { return height }
}
