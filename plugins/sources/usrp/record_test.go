package usrp

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/recfile"
	"rf-exp.example/rf-exp.git/sdk"
)

// load reads a recording as the `files` source and the runner would.
func (r rig) load(path string) (sdk.Recording, sigmf.Meta, []float32) {
	r.Helper()
	found, err := recfile.Open(path, recfile.Stated{})
	must(r, err)
	recording := found[0].Recording
	meta, err := recfile.ReadSigMF(strings.TrimSuffix(path, sigmf.DataSuffix) + sigmf.MetaSuffix)
	must(r, err)
	format, err := sampleformat.Parse(recording.Format)
	must(r, err)
	samples := make([]float32, int(recording.Samples)*2*recording.Streams)
	format.Decode(samples, r.read(path), recording.Streams)
	if !recording.Simulated {
		r.Errorf("%s is not marked as simulated", path)
	}
	return recording, meta, samples
}

func (r rig) read(path string) []byte {
	r.Helper()
	content, err := os.ReadFile(path)
	must(r, err)
	return content
}

// checkCounts demands that every sample of a `signal=count` recording lies at its true global index.
func (r rig) checkCounts(path string) sigmf.Meta {
	r.Helper()
	recording, meta, samples := r.load(path)
	c := counter{TB: r, boards: []int{0, 1, 2}[:recording.Streams]}
	for i, capture := range meta.Captures {
		end := recording.Samples
		if i+1 < len(meta.Captures) {
			end = min(end, int64(meta.Captures[i+1].Start))
		}
		if capture.Gap == gapInterrupted {
			c.zero = nil // The fake's time starts anew when it is opened.
		}
		if width := int64(2 * recording.Streams); int64(capture.Start) < end {
			c.check(int64(*capture.GlobalIndex), samples[int64(capture.Start)*width:end*width])
		}
	}
	return meta
}

func (r rig) dataFiles() []string {
	paths, _ := filepath.Glob(r.path("recordings/*" + sigmf.DataSuffix)) // The pattern is sound.
	return paths
}

// kept checks and counts the samples on disk.
func (r rig) kept() (samples int64) {
	r.Helper()
	for _, path := range r.dataFiles() {
		r.checkCounts(path)
		recording, _, _ := r.load(path)
		samples += recording.Samples
	}
	return samples
}

func TestRecordingsHoldWhatTheRadioGave(t *testing.T) {
	onRig(t, func(r rig) {
		before := time.Now()
		found := r.capture(r.config("tick_rate=100e6", `sampleRateHz: 7.68e6, centerHz: 2400000400, gainDB: 40, samples: 5000,
			recordings: [{name: "wifi", labels: protocol: "802.11", count: 2}, {name: "lte", labels: protocol: "4G", centerHz: 739e6}]`))
		var names []string
		for i, recording := range found.Recordings {
			names = append(names, recording.Name+" "+recording.Labels.String())
			mustBeNear(t, "the rate", recording.SampleRateHz, 100e6/13, 0)
			mustBeNear(t, "the frequency", recording.CenterHz, []float64{2400000400, 2400000400, 739e6}[i], 0.01)
			_, meta, _ := r.load(recording.Path)
			mustBeNear(t, "the gain", meta.Global.Radio.Receivers[0].GainDB, 31.5, 0)
			if start := startOf(meta.Captures[0]); start.Before(before) || start.After(time.Now()) {
				t.Errorf("it starts at %v", start)
			}
		}
		if want := []string{"wifi-0 protocol=802.11", "wifi-1 protocol=802.11", "lte-0 protocol=4G"}; !slices.Equal(names, want) {
			t.Errorf("the recordings are %q", names)
		}
		mustSay(t, found.Notes, "3 simulated recordings: made "+before.UTC().Format("2006"), "reuses them", "gave 7.692308 MS/s, not 7.68 MS/s", "gain of 31.5 dB, not 40")
	})
}

func TestRecordingsAreReusedAndNeverOverwritten(t *testing.T) {
	onRig(t, func(r rig) {
		config := r.config("", "samples: 5000")
		path := r.capture(config).Recordings[0].Path
		original, journal := r.read(path), r.journal()
		if r.capture(r.config("", "samples: 5000, bufferSeconds: 1")); r.journal() != journal {
			t.Error("a rerun touched the radio")
		}
		for _, other := range []sdk.Config{
			r.config("", "samples: 5000, gainDB: 3"), r.config("", "samples: 4000"), r.config("noise=1", "samples: 5000"),
			r.config("", `samples: 5000, recordings: [{name: "capture", labels: day: 2}]`),
		} {
			if found := r.open(other); !found.Pending {
				t.Errorf("%s passes for %s", config, other)
			} else {
				mustSay(t, found.Notes, "made with other settings")
			}
		}
		other := r.config("", "samples: 5000, gainDB: 3")
		second := r.capture(other).Recordings[0].Path
		if !bytes.Equal(r.read(path), original) || len(r.dataFiles()) != 2 {
			t.Error("the first recording did not stay beside the second")
		}

		// A pair that is moved into another's place is known by its metadata.
		for _, ending := range []string{"data", "meta"} {
			must(t, os.Rename(strings.TrimSuffix(path, "data")+ending, strings.TrimSuffix(second, "data")+ending))
		}
		mustSay(t, r.record(other), second, "was not made with these settings", "move it away")
		must(t, os.Remove(strings.TrimSuffix(second, "data")+"meta"))
		if mustSay(t, r.record(other), "is missing"); !bytes.Equal(r.read(second), original) {
			t.Error("it was overwritten")
		}
	})
}

// complete finishes a capture that was cut short, and demands that its start stays as it was.
func (r rig) complete(config sdk.Config) {
	r.Helper()
	kept, planned := r.kept(), r.open(config)
	if kept == 0 || !planned.Pending {
		r.Fatalf("%d samples are kept, and pending is %v", kept, planned.Pending)
	}
	mustSay(r, planned.Notes, "was cut short")
	path := planned.Recordings[0].Path
	start := r.read(path)[:kept*8*int64(planned.Recordings[0].Streams)]

	whole := r.capture(config).Recordings[0]
	if r.kept() != planned.Recordings[0].Samples || !bytes.HasPrefix(r.read(path), start) {
		r.Error("the recording was not completed, or its start has changed")
	}
	if !slices.ContainsFunc(whole.Segments, func(s sdk.Segment) bool { return s.Start == kept }) {
		r.Errorf("no segment starts at %d: %v", kept, whole.Segments)
	}
}

// interrupt records until some samples are on disk.
func (r rig) interrupt(config sdk.Config, samples int64) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	request := r.request(config)
	request.Progress = func(done, _ int64, _ string) {
		if done >= samples {
			cancel()
		}
	}
	if err := (source{}).Record(ctx, request); !errors.Is(err, context.Canceled) {
		r.Fatalf("got %v, want a cancellation", err)
	}
}

func TestAnInterruptedCaptureIsCompleted(t *testing.T) {
	onRig(t, func(r rig) {
		config := r.config("signal=count,faults=overflow@15000", roomy+"samples: 300000")
		r.interrupt(config, 20000)
		r.mustBeFreed()
		r.complete(config)
	})
}

func TestAFileThatEndsInsideASampleAndBeforeAGapIsCompleted(t *testing.T) {
	onRig(t, func(r rig) {
		config := r.config("signal=count,faults=overflow@15000", roomy+"samples: 20000")
		must(t, os.Truncate(r.capture(config).Recordings[0].Path, 8*15000+3))
		r.complete(config)
	})
}

func TestOneCommandRecordsIntoAFolderAtATime(t *testing.T) {
	onRig(t, func(r rig) {
		must(t, os.Mkdir(r.path("recordings"), 0o755))
		lock := flock.New(r.path("recordings"), flock.SetFlag(os.O_RDONLY))
		must(t, lock.Lock())
		defer lock.Close()
		mustSay(t, r.record(r.config("", "")), "another command is recording")
	})
}
