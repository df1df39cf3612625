package dataset

import "rf-exp.example/rf-exp.git/sdk"

// Cutter lays windows end to end over samples, at the rate that a trained model takes them.
type Cutter struct {
	// Shape and RateHz are those of the windows.
	Shape  sdk.Shape
	RateHz float64
	// Span is the number of samples that one window reads.
	Span int

	data  *Data
	pitch float64
}

// NewCutter returns the cutter for samples with a recording's rate and streams, and a model that was
// trained at the given rates, class by class. A rate that does not suit is an [sdk.ConfigError].
func NewCutter(recording sdk.Recording, length int, ratesHz [][]float64) (*Cutter, error) {
	d := &Data{Recordings: []sdk.Recording{recording}}
	if err := d.readAs(length, func(r sdk.Recording) (float64, error) { return rateFor(r.SampleRateHz, ratesHz) }); err != nil {
		return nil, err
	}
	c := &Cutter{Shape: d.Shape, RateHz: d.WindowRate(0), Span: d.span(0), data: d, pitch: float64(length)}
	if recording.SampleRateHz != 0 {
		c.pitch *= recording.SampleRateHz / c.RateHz
	}
	return c, nil
}

// Offset is the number of samples from the start of the first window to that of window k.
func (c *Cutter) Offset(k int64) int64 { return int64(float64(k) * c.pitch) }

// count is the number of windows that so many samples hold.
func (c *Cutter) count(samples int64) int {
	count := max(0, int64(float64(samples-int64(c.Span))/c.pitch)-1)
	for c.Offset(count)+int64(c.Span) <= samples {
		count++
	}
	return int(count)
}

// Cut fills a window from Span samples. From fewer, it pads the window. It returns the length before padding.
func (c *Cutter) Cut(window, samples []float32) int {
	width := c.Shape[1:].Size()
	valid := c.data.outputLength(0, int64(len(samples)/width))
	if resampler := c.data.resamplers[c.data.Recordings[0].SampleRateHz]; resampler != nil {
		resampler.Resample(window[:valid*width], samples, width)
	} else {
		copy(window, samples)
	}
	clear(window[valid*width:])
	return valid
}
