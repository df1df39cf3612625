package dataset

import (
	"cmp"
	"slices"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/sdk"
)

// Whole lays windows end to end over a recording, for a model that was trained at the given rates,
// class by class. The windows are the data's test set, in order of time. What is left after a segment's
// last window is not read, but a recording with no room for any window gives one that is padded.
// Only the bursts get windows, so there may be none.
func Whole(recordings []sdk.Recording, index, length int, ratesHz [][]float64, bursts []activity.Burst) (*Data, error) {
	// Only the one recording decides the shape and the rate.
	cutter, err := NewCutter(recordings[index], length, ratesHz)
	if err != nil {
		return nil, err
	}
	d, recording := cutter.data, int32(index)
	var all []stretch
	held := 0
	for _, s := range stretches(d.Recordings) {
		s.span = int64(cutter.Span)
		all, held = append(all, s.busy(bursts)...), held+cutter.count(s.samples)
	}
	d.Recordings = recordings
	d.placing.Do(func() {
		for _, s := range all {
			for k := range int64(cutter.count(s.samples)) {
				d.windows[Test] = append(d.windows[Test], Window{Offset: s.start + cutter.Offset(k), Recording: recording})
			}
		}
	})
	if len(d.windows[Test]) == 0 && len(all) > 0 {
		longest := slices.MaxFunc(all, func(a, b stretch) int { return cmp.Compare(a.samples, b.samples) })
		if d.outputLength(recording, longest.samples) < 1 {
			return nil, sdk.ConfigErrorf("", "its %d samples are too few to resample; give a longer recording", longest.samples)
		}
		d.windows[Test], d.ends = []Window{{Offset: longest.start, Recording: recording}}, map[int32]int64{recording: longest.start + longest.samples}
	}
	d.Idle = max(0, max(1, held)-len(d.windows[Test]))
	return d, nil
}

// outputLength is the number of a window's samples that so many of a recording's give.
func (d *Data) outputLength(recording int32, samples int64) int {
	if resampler := d.resamplers[d.Recordings[recording].SampleRateHz]; resampler != nil {
		return min(d.Shape[0], resampler.OutputLength(int(samples)))
	}
	return int(samples)
}
