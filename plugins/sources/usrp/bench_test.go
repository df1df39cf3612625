package usrp

import (
	"fmt"
	"math"
	"math/cmplx"
	"os"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/internal/dsp"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/sdk"
)

// checkBursts demands that each stream of each recording is its own waveform, after the fake's path.
func (r rig) checkBursts(config sdk.Config, found sdk.Collection) {
	r.Helper()
	c, err := decodeConfig(config)
	must(r, err)
	filter := dsp.NewSharpResampler(waveform.WidebandRateHz, c.SampleRateHz)
	for i, sent := range c.Transmit.Widebands(c.Transmit.Waveforms, c.CenterHz, 0) {
		recording, _, samples := r.load(found.Recordings[i].Path)
		if labels := recording.Labels; labels["protocol"] != sent.Protocol || labels["waveform"] != sent.Name || found.Recordings[i].Name != sent.Name {
			r.Errorf("%s has the labels %v", sent.Name, labels)
		}
		burst, segment, streams := newBurst(sent, 1, filter, int(c.Samples)), recording.Segments[0], recording.Streams
		for s, board := range c.Channels {
			path := cmplx.Rect(0.06*math.Pow(10, c.Transmit.GainDB/20), float64(board))
			for n := range int(segment.Samples) {
				at := (int(segment.Start)+n)*2*streams + s
				got, want := complex128(complex(samples[at], samples[at+streams])), path*complex128(burst[guardSamples+n-40-board])
				if cmplx.Abs(got-want) > 1e-6 {
					r.Fatalf("sample %d of stream %d of %s is %v, want %v", n, s, sent.Name, got, want)
				}
			}
		}
	}
}

func TestEachRecordingHoldsItsWaveform(t *testing.T) {
	onRig(t, func(r rig) {
		config := r.config("boards=4,noise=0", threeStreams+"sampleRateHz: 4e6, samples: 12000, transmit: {channel: 3, gainDB: 10, waveforms: 2}")
		found := r.capture(config)
		r.checkBursts(config, found)
		r.mustBeFreed()

		slices.SortFunc(found.Recordings, func(a, b sdk.Recording) int {
			_, first, _ := r.load(a.Path)
			_, second, _ := r.load(b.Path)
			return startOf(first.Captures[0]).Compare(startOf(second.Captures[0]))
		})
		var order []string
		for _, recording := range found.Recordings {
			order = append(order, recording.Name)
		}
		mustSay(t, order, "[4G-0 5G-0 WiFi-0 4G-1 5G-1 WiFi-1]")
	})
}

func TestTheSNRIsEstimated(t *testing.T) {
	onRig(t, func(r rig) {
		for _, gainDB := range []float64{0, 20} {
			found := r.capture(r.config("", fmt.Sprintf("sampleRateHz: 4e6, samples: 20000, transmit: {channel: 0, gainDB: %g, waveforms: 1}", gainDB)))
			for _, recording := range found.Recordings {
				var got float64
				_, err := fmt.Sscan(recording.Labels["snrDB"], &got)
				must(t, err)
				// The fake's path is 0.06, and its noise 0.01.
				mustBeNear(t, "the SNR of "+recording.Name, got, 20*math.Log10(burstRMS*0.06/0.01)+gainDB, 0.7)
			}
			mustSay(t, found.Notes, fmt.Sprintf("at a transmit gain of %g dB: the SNR is about", gainDB))
		}
		mustSay(t, r.capture(r.config("path=0", "sampleRateHz: 4e6, samples: 8000, transmit: {channel: 0, waveforms: 4}")).Notes, "NOT heard")
	})
}

func TestASpoiledBurstIsSentAgain(t *testing.T) {
	for event, fault := range map[string]string{
		"0": "no confirmation", "2": "underflow", "16": "underflow", "4": "packet lost in sending", "32": "packet lost in sending", "8": "late burst",
		"overflow": gapOverflow, "alignment": gapRestart,
	} {
		t.Run(event, func(t *testing.T) {
			onRig(t, func(r rig) {
				config := r.config(fmt.Sprintf("noise=0,tx_faults=%s@1:1", event), roomy+"sampleRateHz: 4e6, samples: 2000, transmit: {channel: 0, waveforms: 1}")
				found := r.capture(config)
				r.checkBursts(config, found)
				mustSay(t, found.Notes, "had to be sent again", fault+": ")
			})
		})
	}
}

func TestATransmitterThatKeepsFailingIsNamed(t *testing.T) {
	onRig(t, func(r rig) {
		err := r.record(r.config("tx_faults=2@0", "sampleRateHz: 4e6, samples: 2000, transmit: {channel: 0, waveforms: 1}"))
		mustSay(t, err, "4G-0 did not get whole from board 0 (Fake)", "in 6 tries", "underflow: ")
		r.mustBeFreed()
	})
}

func TestAStudyGrowsByTheMissingBurstsAlone(t *testing.T) {
	onRig(t, func(r rig) {
		config := func(waveforms int) sdk.Config {
			return r.config("", fmt.Sprintf("sampleRateHz: 4e6, samples: 2000, transmit: {channel: 0, waveforms: %d}", waveforms))
		}
		r.interrupt(config(1), 1)
		r.mustBeFreed()
		if len(r.dataFiles()) != 1 {
			t.Fatalf("after one burst there are %v", r.dataFiles())
		}
		path := r.dataFiles()[0]
		first := r.read(path)
		if r.capture(config(2)); len(r.dataFiles()) != 6 || string(first) != string(r.read(path)) {
			t.Errorf("there are %v, or the first has changed", r.dataFiles())
		}

		request := r.request(config(2))
		request.Seed++
		if found, err := (source{}).Open(t.Context(), request.OpenRequest); err != nil || !found.Pending {
			t.Errorf("another seed's waveforms pass for these (%v)", err)
		}
		must(t, os.Truncate(path, 800))
		mustSay(t, r.record(config(2)), "has 100 samples, and should have 7120")
	})
}
