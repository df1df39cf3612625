package figure

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"rf-exp.example/rf-exp.git/core/results"
)

const (
	spectrumRangeDB    = 70
	spectrogramRangeDB = 40
)

// Spectra draws each signal's spectrum, on one scale of power.
type Spectra []results.Signal

// Spectrograms draws each signal's spectrogram, against its own greatest power.
type Spectrograms []results.Signal

// units scale cycles per sample and samples to what the axes show.
type units struct {
	frequency, time string
	hertz, seconds  float64
}

func unitsOf(signals []results.Signal) units {
	slowest := slices.MinFunc(signals, func(a, b results.Signal) int { return cmp.Compare(a.SampleRateHz, b.SampleRateHz) })
	switch {
	case slowest.SampleRateHz == 0:
		return units{frequency: "Frequency (cycles/sample)", time: "Time (1,000 samples)"}
	case slowest.SampleRateHz < 5e5:
		return units{"Frequency (kHz)", "Time (ms)", 1e3, 1e-3}
	}
	return units{"Frequency (MHz)", "Time (ms)", 1e6, 1e-3}
}

// extent gives a signal's band and its duration.
func (u units) extent(s results.Signal) (band, duration float64) {
	if u.hertz == 0 {
		return 1, float64(s.Samples) / 1000
	}
	return s.SampleRateHz / u.hertz, float64(s.Samples) / s.SampleRateHz / u.seconds
}

func (all Spectra) strips(l lettering) []strip {
	u, low, high := unitsOf(all), math.Inf(1), math.Inf(-1)
	for _, s := range all {
		low, high = min(low, float64(slices.Min(s.SpectrumDB))), max(high, float64(slices.Max(s.SpectrumDB)))
	}
	low = min(max(low, high-spectrumRangeDB), high-10)
	return panels(l, all, u.frequency, "Power (dB per bin)", func(p *plot.Plot, s results.Signal) {
		band, _ := u.extent(s)
		p.X.Min, p.X.Max = -band/2, band/2
		cover(&p.Y, low, high)
		p.Add(faintGrid(), painter(func(c draw.Canvas, at func(x, y float64) vg.Point) {
			var line []vg.Point
			for bin, power := range s.SpectrumDB {
				line = append(line, at(band*(float64(bin)/float64(len(s.SpectrumDB))-0.5), max(low, float64(power))))
			}
			c.StrokeLines(hairline, line)
		}))
	})
}

func (all Spectrograms) strips(l lettering) []strip {
	u := unitsOf(all)
	return append(panels(l, all, u.time, u.frequency, func(p *plot.Plot, s results.Signal) {
		bins := len(s.Spectrogram[0])
		picture := image.NewGray(image.Rect(0, 0, len(s.Spectrogram), bins))
		for x, column := range s.Spectrogram {
			for bin, steps := range column {
				picture.SetGray(x, bins-1-bin, shadeOf(float64(steps)*results.SpectrogramStepDB))
			}
		}
		band, duration := u.extent(s)
		p.Add(plotter.NewImage(picture, 0, -band/2, duration, band/2))
	}), powerScale(l))
}

// shadeOf is black for the greatest power.
func shadeOf(belowDB float64) color.Gray {
	return color.Gray{Y: uint8(255 * min(1, belowDB/spectrogramRangeDB))}
}

func powerScale(l lettering) strip {
	return strip{12, func(c draw.Canvas) {
		const steps, step, half = 20, 4, 2.5
		left, y := c.Center().X-steps*step/2, c.Y(0.4)
		bar := func(from, to vg.Length) vg.Rectangle {
			return vg.Rectangle{Min: vg.Point{X: left + from*step, Y: y - half}, Max: vg.Point{X: left + to*step, Y: y + half}}
		}
		for i := range steps {
			fill(c, shadeOf(spectrogramRangeDB*float64(steps-1-i)/(steps-1)), bar(vg.Length(i), steps).Path())
		}
		c.Rectangle = bar(0, steps)
		frame(c)
		l.write(c, fmt.Sprintf("−%d dB", spectrogramRangeDB), tickSize, draw.XRight, color.Black, vg.Point{X: c.Min.X - 3, Y: y})
		l.write(c, "peak", tickSize, draw.XLeft, color.Black, vg.Point{X: c.Max.X + 3, Y: y})
	}}
}

// panels lays out a small plot for each signal, with one label for all the axes of each direction.
func panels(l lettering, signals []results.Signal, xLabel, yLabel string, paint func(*plot.Plot, results.Signal)) []strip {
	const gutter, gap = 1.5 * labelSize, 4
	columns := 3
	if len(signals) <= 4 && len(signals) != 3 {
		columns = min(2, len(signals))
	}
	tiles := draw.Tiles{Cols: columns, Rows: (len(signals) + columns - 1) / columns, PadX: gap, PadY: gap, PadLeft: gutter, PadBottom: gutter, PadTop: 2}
	cell := (width - gutter) / vg.Length(columns)
	height := max(vg.Length(tiles.Rows)*min(120, 0.8*cell), 90) + gutter
	return []strip{{height, func(c draw.Canvas) {
		for i, s := range signals {
			p := newPlot(l, "", "")
			p.Title.Text = l.fit(cmp.Or(s.Class, s.Recording), tickSize, cell-gap)
			for _, axis := range []*plot.Axis{&p.X, &p.Y} {
				axis.Tick.Label.Font.Size, axis.Tick.Marker = smallSize, roundTicks{most: 8 - columns}
			}
			paint(p, s)
			p.Draw(tiles.At(c, i%columns, i/columns))
		}
		l.write(c, xLabel, labelSize, draw.XCenter, color.Black, vg.Point{X: c.Center().X + gutter, Y: c.Min.Y + 0.6*labelSize})
		upward := l.style(labelSize, draw.XCenter, draw.YCenter)
		upward.Rotation = math.Pi / 2
		c.FillText(upward, vg.Point{X: c.Min.X + 0.4*labelSize, Y: c.Center().Y + gutter/2}, yLabel)
	}}}
}
