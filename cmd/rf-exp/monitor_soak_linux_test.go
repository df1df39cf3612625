//go:build soak

package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/plugins/sources/usrp/usrptest"
)

var airSeconds = flag.Int("air-seconds", 600, "the length of the stream that BenchmarkMonitor pipes in")

// carrier captures 10 ms of a simulated LTE cell, and gives the file.
func (w workspace) carrier() string {
	w.run("capture", fromRoot("experiments/transmitter.cue"), "--out", "air", "--set", "source={use: \"simulation\", sets: 1, days: 1, samples: 76800}")
	return "air/4G_Day_1_bes_s1.sigmf-data"
}

// BenchmarkMonitor pipes in a carrier at 7.68 MS/s, so that every window is classified.
func BenchmarkMonitor(b *testing.B) {
	w := newWorkspace(b)
	model, frame := w.transmitterModel(), w.read(w.carrier())
	var trained results.Model
	if err := store.ReadJSON(filepath.Join(model, "models/0/model.json"), &trained); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		var frames []io.Reader
		for range 100 * *airSeconds {
			frames = append(frames, bytes.NewReader(frame))
		}
		command, started := w.command("monitor", model, "-", "--format", "cf32", "--rate", "7.68e6"), time.Now()
		command.Stdin = io.MultiReader(frames...)
		output, memory := w.watchMemory(command)
		w.mustContain(output, words.Count(7_680_000**airSeconds/trained.Window[0], "window")+" classified")
		b.ReportMetric(float64(*airSeconds)/time.Since(started).Seconds(), "x-real-time")
		for quarter := range 4 {
			b.ReportMetric(float64(slices.Max(memory[quarter*len(memory)/4:(quarter+1)*len(memory)/4])>>10), fmt.Sprint("MiB-in-quarter-", quarter+1))
		}
	}
}

func TestSoakMonitorThroughRadioFaultsAndKilledPlugins(t *testing.T) {
	d := radioDesk{newWorkspace(t)}
	d.trainTones()
	d.write("air.cf32", toneBursts(99, 0.1, 0.5, 200_000))
	d.writeSource("play=air.cf32,unplugged=unplugged,faults=overflow@300000:700+drop@600000:300+halt@900000", "centerHz: 1e9")
	log, err := os.Create(filepath.Join(d.dir, "log"))
	if err != nil {
		t.Fatal(err)
	}
	command := d.command("monitor", "out", "radio.cue", "--json")
	command.Stdout, command.Stderr = log, log
	usrptest.Isolate(t, command)
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Process.Kill() })
	more := func(text string, count int) {
		count += bytes.Count(d.read("log"), []byte(text))
		d.await(text, func() bool { return bytes.Count(d.read("log"), []byte(text)) >= count })
	}
	more(`"class":"high"`, 100)
	d.mustContain(string(d.read("log")), "Skipped")
	for range 3 {
		for victim, back := range map[string]string{"model": "the model is back", "feature": "the model is back", "source": "the radio is back", "": "the radio is back"} {
			before := bytes.Count(d.read("log"), []byte(back))
			if victim == "" {
				d.write("unplugged", nil)
				more("Outage goes on", 1)
				d.remove("unplugged")
			} else if err := syscall.Kill(d.processes("serve-plugin\x00" + victim)[0], syscall.SIGKILL); err != nil {
				t.Fatal(err)
			}
			d.await(back, func() bool { return bytes.Count(d.read("log"), []byte(back)) > before })
			more(`"class":"high"`, 20)
		}
	}
	_ = command.Process.Signal(os.Interrupt)
	if _ = command.Wait(); command.ProcessState.ExitCode() != exitInterrupted || len(d.processes("")) > 0 {
		t.Errorf("it ended with %v, and left the processes %v", command.ProcessState, d.processes(""))
	}
}
