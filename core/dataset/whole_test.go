package dataset

import (
	"fmt"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/sdk"
)

func TestTheRateThatARecordingIsReadAt(t *testing.T) {
	powder, one, several := [][]float64{{7.69e6}, {7.68e6}, {5e6}}, [][]float64{{7.68e6}, {7.69e6}}, [][]float64{{5e6, 20e6}, {5e6, 20e6}}
	for _, c := range []struct {
		recordedHz float64
		trained    [][]float64
		want       string
	}{
		{5e6, powder, "5e+06"},
		{7.685e6, powder, "7.685e+06"},
		{20e6, powder, "it is at 20 MS/s, but the model was trained at 5 MS/s and 7.68 MS/s"},
		{20e6, one, "7.68e+06"},
		{0, one, "it states no sample rate"},
		{15e6, several, "2e+07"},
		{3e6, [][]float64{{0}, {0}}, "3e+06"},
	} {
		rateHz, err := rateFor(c.recordedHz, c.trained)
		got := fmt.Sprint(rateHz)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%g Hz for %v: got %s, want %s", c.recordedHz, c.trained, got, c.want)
		}
	}
}

func TestWholeCoversEachSegmentEndToEnd(t *testing.T) {
	segments := []sdk.Segment{{Start: 10, Samples: 250}, {Start: 500, Samples: 99}, {Start: 700, Samples: 100}}
	for want, r := range map[string]sdk.Recording{
		"[{10 1 0} {110 1 0} {700 1 0}]": {Samples: 800, SampleRateHz: 1e6, Segments: segments},
		"[{0 1 0} {250 1 0} {500 1 0}]":  {Samples: 1000, SampleRateHz: 2.5e6},
		"[{0 1 0}]":                      {Samples: 7, SampleRateHz: 1e6},
	} {
		r.Streams = 1
		d, err := Whole([]sdk.Recording{{Streams: 6}, r}, 1, 100, [][]float64{{1e6}}, []activity.Burst{{End: 1 << 40}})
		if err != nil || fmt.Sprint(d.Windows(Test)) != want {
			t.Errorf("%+v: got %v, %v; want %s", r, d.Windows(Test), err, want)
		}
	}
}
