package usrp

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/uhd"
	"rf-exp.example/rf-exp.git/sdk"
)

const threeStreams = "channels: [0, 1, 2], "

func TestFaultsNameTheBoardAndTheCause(t *testing.T) {
	for name, test := range map[string]struct {
		keys, fields string
		// kept is how many samples must be readable afterwards, and field the part of the spec to blame.
		kept  int64
		field string
		says  string
	}{
		"unlocked reference":     {keys: "boards=3,unlocked=2", says: "board 2 (Fake) is not locked to the external 10 MHz reference"},
		"one board's reference":  {keys: "unlocked=0", fields: `reference: "gpsdo"`, says: "board 0 (Fake) is not locked to the gpsdo"},
		"no PPS at board 0":      {keys: "boards=3,no_pps=0", says: "board 0 (Fake) has no PPS"},
		"no PPS at board 1":      {keys: "boards=3,no_pps=1", says: "board 1 (Fake) has no PPS"},
		"clocks of their own":    {keys: "boards=2", fields: `reference: "internal"`, field: "reference", says: "2 boards cannot stay in step"},
		"frequency too high":     {fields: "centerHz: 9e9", field: "centerHz", says: "9 GHz is out of range for board 0 (Fake), which gets no nearer than 6.001 GHz"},
		"frequency in megahertz": {fields: `recordings: [{name: "a",centerHz: 2495}]`, field: "recordings[0].centerHz", says: "2.495 kHz is out of range for board 0"},
		"unlocked oscillator":    {keys: "boards=2,lo_unlocked=1", fields: "channels: [0, 1]", says: "the oscillator of board 1 (Fake) does not lock at 2.495 GHz"},
		"no such channel":        {fields: "channels: [0, 1]", field: "channels[1]", says: "no channel 1 among the 1 on board 0 (Fake)"},
		"no such transmitter":    {fields: "transmit: channel: 3", field: "transmit.channel", says: "no channel 3"},
		"no such antenna":        {fields: `antenna: "J9"`, says: `board 0 (Fake) refuses the antenna "J9"`},
		"no such gain":           {keys: "gain_throws=43", says: "board 0 (Fake) refuses the gain 20 dB: ValueError: scripted fault 43"},
		"always late":            {keys: "late=99", says: "board 0 (Fake): the start command came too late"},
		"slower (UHD 486)":       {keys: "rate_factor=0.5", says: "board 0 (Fake): the timestamps show 500 kS/s, not the 1 MS/s"},
		"faster (UHD 486)":       {keys: "rate_factor=1.001", says: "the timestamps show 1.001 MS/s, not the 1 MS/s"},
		"stalled from the start": {keys: "faults=stall@0", says: "board 0 (Fake): the stream stalled"},
		"stalled":                {keys: "boards=3,faulty=1,faults=stall@20000", fields: threeStreams, kept: 20000, says: "board 1 (Fake): the stream stalled"},
		"reference lost":         {keys: "boards=3,faulty=2,faults=unlock@20000", fields: threeStreams, kept: 20000, says: "board 2 (Fake) is not locked"},
		"time reset (UHD 593)":   {keys: "faults=rewind@20000:5000", kept: 20000, says: "board 0 (Fake): the timestamps went back by 0.005 s"},
		"link down":              {keys: "faults=io@20000", kept: 20000, says: "board 0 (Fake): EnvironmentError: IOError: the socket closed (UHD error 30)"},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, func(r rig) {
				err := r.record(r.config("signal=count,"+test.keys, roomy+test.fields))
				if mustSay(t, err, test.says); test.kept > 0 && !strings.HasPrefix(fmt.Sprint(err), test.says) {
					t.Errorf("other boards are blamed too: %v", err)
				}
				if blame, ok := errors.AsType[*sdk.ConfigError](err); ok != (test.field != "") || ok && blame.Path != test.field {
					t.Errorf("got %#v, want the field %q blamed", err, test.field)
				}
				if journal := r.journal(); !strings.HasSuffix(journal, "\nfreed\n") || strings.Contains(journal, "burst") {
					t.Errorf("the radio was not freed, or has sent:\n%s", journal)
				}
				if kept := r.kept(); kept < test.kept || test.kept == 0 && kept > 0 {
					t.Errorf("%d samples are kept, want %d", kept, test.kept)
				}
			})
		})
	}
}

func TestEachStatusKeepsUHDsWords(t *testing.T) {
	onRig(t, func(r rig) {
		for _, status := range []int32{10, 11, 20, 21, 30, 43, 44, 70, 100} {
			text := fmt.Sprint("scripted fault ", status)
			if status == 100 {
				text = "Unrecognized exception"
			}
			for key, where := range map[string]string{"make_throws": "rfexp_fake", "stream_throws": "board 0 (Fake): "} {
				err := r.record(r.config(fmt.Sprint(key, "=", status), ""))
				mustSay(t, err, where, text)
				// The text for 70 overfills the buffer, which then has no NUL.
				if failure, ok := errors.AsType[*uhd.Error](err); !ok || failure.Status != status || len(failure.Text) > 1024 {
					t.Errorf("%s=%d gives %v", key, status, err)
				}
			}
		}
	})
}

func TestAFrontEndNeedsNoOscillator(t *testing.T) {
	onRig(t, func(r rig) { r.capture(r.config("no_lo_sensor=0", "samples: 1000")) })
}

// These fail before libuhd is loaded: the library that is named does not exist, and only the last says so.
func TestRefusalsBeforeTheLibrary(t *testing.T) {
	onRig(t, func(r rig) {
		must(t, os.Setenv(uhd.LibraryVariable, r.path("libuhd.so"))) //nolint:usetesting // The process is this test's own.
		for _, device := range []string{"", " ", ",", "type=", "b200"} {
			config := resolve(t, fmt.Sprintf("device: %q, centerHz: 1e9", device))
			_, err := source{}.Listen(t.Context(), sdk.ListenRequest{Config: config})
			for _, err := range []error{err, r.record(config)} {
				mustSay(t, err, "device: the device string", "names no board")
			}
			if !r.open(config).Pending {
				t.Error("nothing is planned")
			}
		}
		request := r.request(resolve(t, "centerHz: 1e9, transmit: channel: 0"))
		request.Granted = nil
		mustSay(t, source{}.Record(t.Context(), request), "--allow-transmit")

		for fields, want := range map[string]string{
			"channels: [0, 1, 0]":                             "channels[2]: channel 0 is named twice",
			"sampleRateHz: 1e9, bufferSeconds: 2":             "bufferSeconds: at this rate it needs 15 GiB",
			`transmit: channel: 0, recordings: [{name: "a"}]`: "recordings: `transmit` makes recordings of its own",
			`recordings: [{name: "a"}, {name: "a"}]`:          `recordings[1].name: "a" is taken`,
		} {
			mustSay(t, r.record(r.config("", fields)), want)
		}
		mustSay(t, r.record(r.config("", "")), "libuhd cannot be loaded", r.path("libuhd.so"), "apt install uhd-host")
	})
}

func TestAnotherLibraryIsRefused(t *testing.T) {
	onRig(t, func(r rig) {
		must(t, os.Setenv(uhd.LibraryVariable, "libm.so.6")) //nolint:usetesting // The process is this test's own.
		mustSay(t, r.record(r.config("", "")), "not libuhd 4")
	})
}
