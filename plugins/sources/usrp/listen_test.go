package usrp

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
)

// roomy keeps a busy machine from making gaps of its own.
const roomy = "bufferSeconds: 10, "

// follow receives up to an index, and returns the gaps as pairs of start and length.
func follow(c *counter, s sdk.Stream, to int64) (gaps [][2]int64) {
	c.Helper()
	width := 2 * len(c.boards)
	out := make([]float32, 7001*width) // No block's length is a multiple of it.
	for next := int64(0); next < to; {
		got, err := s.Receive(c.Context(), out)
		must(c, err)
		if got.Index != next {
			gaps = append(gaps, [2]int64{next, got.Index - next})
		}
		c.check(got.Index, out[:got.Samples*width])
		next = got.Index + int64(got.Samples)
	}
	return gaps
}

// The fake's clocks differ until they are set at one PPS edge. Like UHD it refuses an untimed start of
// several channels. Finite commands would have gaps between them, so the journal must show none.
func TestThreeBoardsAreAlignedAndSampleExact(t *testing.T) {
	onRig(t, func(r rig) {
		before := time.Now()
		s := r.listen("boards=3,signal=count,old_latch=1", roomy+"channels: [2, 0, 1], bandwidthHz: 5e6")
		tuning := s.Tuning()
		if tuning.Streams != 3 || tuning.SampleRateHz != 1e6 || !tuning.Simulated || tuning.Start.Before(before) || tuning.Start.After(time.Now()) {
			t.Errorf("the tuning is %+v", tuning)
		}
		if gaps := follow(&counter{TB: t, boards: []int{2, 0, 1}}, s, 300_000); gaps != nil {
			t.Errorf("there are gaps: %v", gaps)
		}
		must(t, s.Close())
		r.mustBeFreed()

		journal := r.journal()
		tunes := regexp.MustCompile(`rx tune .*`).FindAllString(journal, -1)
		if len(tunes) != 3 || len(slices.Compact(tunes)) != 1 || !strings.HasPrefix(tunes[0], "rx tune at") {
			t.Errorf("the boards were not tuned at one set time:\n%s", journal)
		}
		mustSay(t, journal, strings.Repeat("clock external\n", 3), "rx bandwidth 5000000", "start continuous timed")
		if regexp.MustCompile(`start finite|start continuous now|tx `).MatchString(journal) {
			t.Errorf("a start was finite or untimed, or the transmitter was touched:\n%s", journal)
		}
	})
}

// Each code of a read. Every fault strikes in the middle of a buffer, so its code queues behind good
// samples.
func TestStreamsStayAlignedAfterEachFault(t *testing.T) {
	const at, restarted = 31_234, -1
	for name, test := range map[string]struct {
		keys string
		lost int64
		gap  string
	}{
		"0 a loss with no code":          {"faults=skip@31234:1", 1, gapLostPacket},
		"1 timeout":                      {"faults=pause@31234:350000", 0, ""},
		"2 late command":                 {"late=1", 0, ""},
		"4 broken chain":                 {"faults=chain@31234", restarted, gapRestart},
		"8 overflow":                     {"faults=overflow@31234:777", 777, gapOverflow},
		"8 overflow with no loss":        {"faults=overflow@31234:0", 0, ""},
		"8 out of sequence":              {"faults=drop@31234:363", 363, gapLostPacket},
		"8 no restart (UHD 475 and 531)": {"faults=halt@31234", restarted, gapOverflow},
		"12 alignment":                   {"faults=alignment@31234", restarted, gapRestart},
		"15 bad packet":                  {"faults=badpacket@31234", restarted, gapRestart},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, func(r rig) {
				found := r.capture(r.config("boards=3,signal=count,"+test.keys, roomy+"channels: [0, 1, 2], samples: 80000"))
				r.mustBeFreed()
				recording, meta := found.Recordings[0], r.checkCounts(found.Recordings[0].Path)
				journal := r.journal()
				// A streamer is never started twice, and the time is set once.
				starts := strings.Count(journal, "start ")
				if starts != strings.Count(journal, "rx streamer") || strings.Count(journal, "time set") != 3 || starts < 2 && (test.lost == restarted || test.keys == "late=1") {
					t.Errorf("the journal is:\n%s", journal)
				}
				if test.lost == 0 {
					if len(meta.Captures) != 1 || recording.Segments != nil {
						t.Errorf("there is a gap: %+v", meta.Captures)
					}
					return
				}
				if want := []sdk.Segment{{Samples: at}, {Start: at, Samples: 80000 - at}}; fmt.Sprint(recording.Segments) != fmt.Sprint(want) {
					t.Fatalf("the segments are %v, want %v", recording.Segments, want)
				}
				if after := meta.Captures[1]; after.Gap != test.gap || test.lost != restarted && missingBefore(after) != test.lost {
					t.Errorf("the gap is a %q of %d, want a %q of %d", after.Gap, missingBefore(after), test.gap, test.lost)
				}
				mustSay(t, found.Notes, "1 gap ("+test.gap+": 1)")
			})
		})
	}
}

func TestASlowReaderSeesAJump(t *testing.T) {
	onRig(t, func(r rig) {
		s := r.listen("signal=count", "bufferSeconds: 0.05")
		defer s.Close()
		time.Sleep(400 * time.Millisecond)
		if gaps := follow(&counter{TB: t, boards: []int{0}}, s, 600_000); gaps == nil {
			t.Error("a reader that slept through the buffer lost nothing")
		}
	})
}

func TestAFileIsPlayedFromItsFirstSample(t *testing.T) {
	onRig(t, func(r rig) {
		tape := []float32{1, -1, 2, -2, 3, -3}
		must(t, os.WriteFile(r.path("tape"), sampleformat.AppendCF32(nil, tape, 1), 0o644))
		s := r.listen("play="+r.path("tape"), roomy)
		defer s.Close()
		out := make([]float32, 12)
		if got, err := s.Receive(t.Context(), out); err != nil || got != (sdk.Block{Samples: 6}) || !slices.Equal(out, slices.Repeat(tape, 2)) {
			t.Errorf("got %v: %v, %v", got, out, err)
		}
	})
}

func TestALostRadioCanBeOpenedAgain(t *testing.T) {
	onRig(t, func(r rig) {
		s := r.listen("", "")
		must(t, os.WriteFile(r.path("unplugged"), nil, 0o644))
		var err error
		for out := make([]float32, 1<<16); err == nil; {
			_, err = s.Receive(t.Context(), out)
		}
		mustSay(t, err, "board 0 (Fake): the stream stalled")
		must(t, s.Close())

		_, err = source{}.Listen(t.Context(), sdk.ListenRequest{Config: r.config("", "")})
		mustSay(t, err, "no device answers at", "rfexp_fake", "UHD error 11")
		if _, blamesSpec := errors.AsType[*sdk.ConfigError](err); blamesSpec {
			t.Error("an absent radio is blamed on the spec, so a monitor would not wait for it")
		}
		must(t, os.Remove(r.path("unplugged")))
		must(t, r.listen("", "").Close())
	})
}

func TestListeningSendsNothing(t *testing.T) {
	onRig(t, func(r rig) {
		must(t, r.listen("", "transmit: channel: 0").Close())
		if journal := r.journal(); strings.Contains(journal, "tx ") {
			t.Errorf("the transmitter was touched:\n%s", journal)
		}
	})
}
