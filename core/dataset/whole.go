package dataset

import (
	"cmp"
	"slices"

	"rf-exp.example/rf-exp.git/sdk"
)

// Whole lays windows end to end over a recording, for a model that was trained at the given rates,
// class by class. The windows are the data's test set, in order of time. What is left after a segment's
// last window is not read, but a recording with no room for any window gives one that is padded.
func Whole(recordings []sdk.Recording, index, length int, ratesHz [][]float64) (*Data, error) {
	// Only the one recording decides the shape and the rate.
	cutter, err := NewCutter(recordings[index], length, ratesHz)
	if err != nil {
		return nil, err
	}
	d, recording := cutter.data, int32(index)
	all := stretches(d.Recordings)
	d.Recordings = recordings
	d.placing.Do(func() {
		for _, s := range all {
			for k := int64(0); cutter.Offset(k)+int64(cutter.Span) <= s.samples; k++ {
				d.windows[Test] = append(d.windows[Test], Window{Offset: s.start + cutter.Offset(k), Recording: recording})
			}
		}
	})
	if len(d.windows[Test]) == 0 {
		longest := slices.MaxFunc(all, func(a, b stretch) int { return cmp.Compare(a.samples, b.samples) })
		if d.outputLength(recording, longest.samples) < 1 {
			return nil, sdk.ConfigErrorf("", "its %d samples are too few to resample; give a longer recording", longest.samples)
		}
		d.windows[Test], d.ends = []Window{{Offset: longest.start, Recording: recording}}, map[int32]int64{recording: longest.start + longest.samples}
	}
	return d, nil
}

// outputLength is the number of a window's samples that so many of a recording's give.
func (d *Data) outputLength(recording int32, samples int64) int {
	if resampler := d.resamplers[d.Recordings[recording].SampleRateHz]; resampler != nil {
		return min(d.Shape[0], resampler.OutputLength(int(samples)))
	}
	return int(samples)
}
