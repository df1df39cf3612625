package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/plugins/sources/usrp/usrptest"
)

// radioDesk is a workspace in which rf-exp finds the fake radio, and no network.
type radioDesk struct{ workspace }

func newRadioDesk(t *testing.T) radioDesk {
	t.Parallel()
	return radioDesk{newWorkspace(t)}
}

// device gives the fake's address with some keys. Its journal lies in the workspace.
func (radioDesk) device(keys string) string { return usrptest.Device + ",journal=journal," + keys }

// writeSource writes radio.cue, with a source of some fields.
func (d radioDesk) writeSource(keys, fields string) {
	d.write("radio.cue", fmt.Appendf(nil, `source: {use: "usrp", device: %q, sampleRateHz: 1e6, bufferSeconds: 10, %s}`, d.device(keys), fields))
}

// start returns the command, and a function that waits, demands an exit status, and gives all the output.
func (d radioDesk) start(args ...string) (*exec.Cmd, func(status int) string) {
	d.Helper()
	var output bytes.Buffer
	command := d.command(args...)
	command.Stdout, command.Stderr = &output, &output
	usrptest.Isolate(d, command)
	if err := command.Start(); err != nil {
		d.Fatal(err)
	}
	d.Cleanup(func() { _ = command.Process.Kill() })
	return command, func(status int) string {
		d.Helper()
		if err := command.Wait(); command.ProcessState.ExitCode() != status {
			d.Fatalf("rf-exp %s: got %v, want exit status %d\n%s", strings.Join(args, " "), err, status, &output)
		}
		return output.String()
	}
}

func (d radioDesk) exits(status int, args ...string) string {
	d.Helper()
	_, wait := d.start(args...)
	return wait(status)
}

func (d radioDesk) await(what string, done func() bool) {
	d.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.Fatalf("waited in vain for %s", what)
		}
	}
}

func (d radioDesk) dataFiles(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(d.dir, dir, "*.sigmf-data")) // The pattern is sound.
	return paths
}

// inspected counts the samples that `inspect` reads in the one recording of "out".
func (d radioDesk) inspected() int64 {
	d.Helper()
	return d.inspect("out")[0].Samples
}

func TestOverTheAirRunsFromTransmitToTable(t *testing.T) {
	d := newRadioDesk(t)
	args := []string{
		"run", fromRoot("experiments/over-the-air.cue"), "--allow-transmit", "-t", "device=" + d.device("boards=4"), "--out", "out",
		"--set", "source.samples=2048", "--set", "source.transmit.waveforms=5", "--set", "sweep.grid.source.transmit.gainDB=[0, 20]",
		"--set", "train.epochs=1", "--set", `controls=[{name: "one stream", set: "features[0].streams": 1}]`,
	}
	d.mustContain(d.exits(0, args...), "from board 3 (Fake), at a gain of 20 dB", "gain of 0 dB: the SNR is about 1.", "gain of 20 dB: the SNR is about 21.")
	d.mustContain(string(d.read("out/tables.txt")), "SIMULATED", "gainDB", "one stream")
	runs := d.results("out").Runs
	if len(runs) != 4 || !runs[0].Simulated || len(d.dataFiles("out/recordings")) != 2*3*5 {
		t.Fatalf("there are %d runs, and the recordings %v", len(runs), d.dataFiles("out/recordings"))
	}

	// The recordings outlive the cache, and a rerun leaves the radio alone.
	results, journal := d.read("out/results.json"), d.read("journal")
	if err := os.RemoveAll(filepath.Join(d.dir, "cache")); err != nil {
		t.Fatal(err)
	}
	d.mustContain(d.exits(0, args...), "15 simulated recordings at a transmit gain of 20 dB: made 20", " UTC", "reuses them")
	if !bytes.Equal(d.read("journal"), journal) || !bytes.Equal(d.read("out/results.json"), results) {
		t.Error("the rerun touched the radio, or gave other results")
	}
}

func TestACaptureCountsItsGaps(t *testing.T) {
	d := newRadioDesk(t)
	d.writeSource("faults=overflow@20000:700+drop@30000:300", "centerHz: 1e9, samples: 50000")
	d.mustContain(d.exits(0, "capture", "radio.cue", "--out", "out"), "2 gaps (lost packet: 1, overflow: 1), with 1,000 samples lost")
	d.mustContain(d.exits(1, "capture", "radio.cue", "--out", "out"), "overwrites nothing")
	if samples := d.inspected(); samples != 50000 {
		t.Errorf("it has %d samples", samples)
	}
}

func TestARadiosFaultEndsACapture(t *testing.T) {
	for name, test := range map[string]struct {
		keys, centerHz string
		status         int
		kept           int64
		says           string
	}{
		"no device":    {"unplugged=radio.cue", "1e9", exitFailed, 0, `no device answers at "type=rfexp_fake`},
		"out of range": {"", "9e9", exitUsage, 0, "source.centerHz: 9 GHz is out of range for board 0 (Fake)"},
		"stalled":      {"faults=stall@20000", "1e9", exitFailed, 20000, "board 0 (Fake): the stream stalled"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newRadioDesk(t)
			d.writeSource(test.keys, "centerHz: "+test.centerHz)
			said := d.exits(test.status, "capture", "radio.cue", "--out", "out")
			if d.mustContain(said, test.says); test.kept > 0 {
				if d.mustContain(said, "cut short at 20,000 samples"); d.inspected() != test.kept {
					t.Errorf("%d samples are readable", d.inspected())
				}
			}
		})
	}
}

// Some radios need a power cycle if their program ends while they stream.
func TestASignalFreesTheRadio(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: exitInterrupted, syscall.SIGTERM: exitInterrupted, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			d := newRadioDesk(t)
			d.writeSource("", "centerHz: 1e9, samples: 100_000_000")
			command, wait := d.start("capture", "radio.cue", "--out", "out")
			d.await("samples", func() bool {
				info, err := os.Stat(strings.Join(d.dataFiles("out"), ""))
				return err == nil && info.Size() > 0
			})
			if err := command.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			if said := wait(status); signal == syscall.SIGKILL {
				d.await("the plugin", func() bool { return bytes.HasSuffix(d.read("journal"), []byte("\nfreed\n")) })
			} else {
				d.mustContain(said, "was cut short at")
			}
			if d.mustContain(string(d.read("journal")), "stop\ndrained\nrx freed\nfreed\n"); d.inspected() == 0 {
				t.Error("no samples are readable")
			}
		})
	}
}
