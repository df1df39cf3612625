package activity

import "slices"

const (
	// burstGap is the shortest silence that parts two bursts of a recording: half the usual window.
	burstGap = 4 * blockSamples
	// fewestSamples is the shortest run that has room for a floor beside a burst.
	fewestSamples = 2 * tileBlocks * blockSamples
)

// Burst is the samples from Start up to End.
type Burst struct{ Start, End int64 }

// Finder lists the bursts of one unbroken run of a recording.
type Finder struct {
	detector *Detector
	width    int
	// at is the index of the next sample.
	at             int64
	bursts, filled []Burst
}

// NewFinder returns the finder for a run of so many samples, from the one at start on.
func NewFinder(settings Settings, start, samples int64) *Finder {
	f := &Finder{width: 2 * settings.Streams, at: start}
	if settings.GapSamples = burstGap; samples >= fewestSamples {
		f.detector = NewDetector(settings, func(p Piece) {
			f.bursts = extend(f.bursts, Burst{start + p.Start, start + p.Start + int64(len(p.Samples)/f.width)}, 0)
		})
	}
	return f
}

// Feed takes the run's next samples, of the shape {samples, 2, streams}.
func (f *Finder) Feed(samples []float32) {
	for block := range slices.Chunk(samples, blockSamples*f.width) {
		end := f.at + int64(len(block)/f.width)
		if slices.ContainsFunc(block, func(value float32) bool { return value != 0 }) {
			f.filled = extend(f.filled, Burst{f.at, end}, burstGap)
		}
		f.at = end
	}
	if f.detector != nil {
		f.detector.Feed(samples)
	}
}

// Bursts ends the run. Where nothing stands out, a carrier may lie under the noise, so only zeros are idle.
func (f *Finder) Bursts() []Burst {
	if f.detector != nil {
		f.detector.Finish()
	}
	if len(f.bursts) == 0 {
		return f.filled
	}
	return f.bursts
}

// extend adds a burst, or joins it to the last if no more than gap samples lie between.
func extend(bursts []Burst, next Burst, gap int64) []Burst {
	if last := len(bursts) - 1; last >= 0 && next.Start-bursts[last].End <= gap {
		bursts[last].End = next.End
		return bursts
	}
	return append(bursts, next)
}
