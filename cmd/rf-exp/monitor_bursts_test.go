//go:build soak

package main

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/core/monitor"
	"rf-exp.example/rf-exp.git/sdk/random"
)

var (
	trainedModel = flag.String("model", "", "the absolute path of a `folder` that holds the transmitter demo, so that it need not be trained")
	airSeed      = flag.Uint64("air-seed", 1, "names the draws of bursts, gaps and noise")
	airSet       = flag.Int("air-set", 6, "bursts come from this simulated set and the next; the demo trains on 1 to 5")
)

var transmitters = []string{"bes", "browning", "honors", "meb"}

func (w workspace) transmitterModel() string {
	if *trainedModel != "" {
		return *trainedModel
	}
	w.run("run", fromRoot("experiments/transmitter.cue"), "--out", "model")
	return filepath.Join(w.dir, "model")
}

// TestSoakMonitorBursts has the transmitter demo watch its own transmitters, in recordings that it was not trained on.
func TestSoakMonitorBursts(t *testing.T) {
	w := newWorkspace(t)
	model := w.transmitterModel()
	snrsDB := []int{3, 6, 10, 20, 30}
	for _, snrDB := range snrsDB {
		w.run("capture", fromRoot("experiments/transmitter.cue"), "--out", fmt.Sprint("snr", snrDB),
			"--set", fmt.Sprint("source.snrDB=", snrDB), "--set", fmt.Sprint("source.sets=", *airSet+1), "--set", "source.samples=153600")
	}
	w.write("policy.cue", []byte(`rules: [for name in ["bes", "browning", "honors"] {"name": name, transmitter: name}]`))

	for _, band := range []struct {
		rateHz    float64
		protocols []string
	}{{7.68e6, []string{"4G", "5G"}}, {5e6, []string{"WiFi"}}} {
		newAir := func(name string) *air {
			a := &air{rateHz: band.rateHz, draw: random.New(*airSeed, name)}
			a.quiet(0.01)
			return a
		}
		send := func(a *air, transmitter string, snrsDB []int, seconds float64) {
			name := fmt.Sprintf("snr%d/%s_Day_%d_%s_s%d.sigmf-data", snrsDB[a.draw.IntN(len(snrsDB))],
				band.protocols[a.draw.IntN(len(band.protocols))], 1+a.draw.IntN(2), transmitter, *airSet+a.draw.IntN(2))
			a.send(transmitter, w.read(name), seconds)
		}
		for _, scene := range []struct {
			name     string
			snrsDB   []int
			busy     float64
			driftDB  float64
			required int
		}{
			{"3 to 30 dB", snrsDB, 0.8, 0, 196},
			{"3 dB", snrsDB[:1], 0.8, 0, 196},
			{"floor rises 10 dB", snrsDB, 0.8, 10, 196},
			{"floor falls 10 dB", snrsDB, 0.8, -10, 196},
			{"no gaps", snrsDB, 1, 0, 180},
		} {
			a, sender := newAir(scene.name), 0
			for range 200 {
				seconds := 0.01 + 0.01*a.draw.Float64()
				sender = (sender + 1 + a.draw.IntN(3)) % len(transmitters)
				send(a, transmitters[sender], scene.snrsDB, seconds)
				a.quiet(seconds * (1/scene.busy - 1) * (0.25 + 1.5*a.draw.Float64()))
			}
			a.drift(scene.driftDB)
			events := w.monitor(model, a, "--policy", "policy.cue")
			found, planted, alerted, worstS := 0, 0, 0, 0.0
			for _, b := range a.bursts {
				its := b.during(events)
				if b.found(events) {
					found, worstS = found+1, max(worstS, b.edgeErrorS(its[0]))
				} else if testing.Verbose() && scene.busy < 1 {
					t.Logf("missed %+v: %d events", b, len(its))
				}
				if b.class == "meb" {
					planted++
					if slices.ContainsFunc(its, func(e monitor.Event) bool { return e.Rule == "unlisted" }) {
						alerted++
					}
				}
			}
			t.Logf("%g MS/s, %s: %d of 200 bursts found, in %d events; worst edge %.3f ms; %d of %d violations alerted",
				band.rateHz/1e6, scene.name, found, len(events), worstS*1e3, alerted, planted)
			if found < scene.required || alerted < planted {
				t.Errorf("want %d bursts, and every violation", scene.required)
			}
		}

		a := newAir("packets")
		for i := range 200 {
			send(a, transmitters[i%len(transmitters)], snrsDB, 0.2e-3)
			a.quiet(0.5e-3 + 2e-3*a.draw.Float64())
		}
		events, right := w.monitor(model, a), 0
		for _, b := range a.bursts {
			if its := b.during(events); len(its) != 1 || b.edgeErrorS(its[0]) > 0.1e-3 {
				t.Errorf("the packet %+v gave %+v", b, its)
			} else if b.found(events) {
				right++
			}
		}
		t.Logf("%g MS/s, 200 packets of 0.2 ms: %d events, %d of the right class", band.rateHz/1e6, len(events), right)

		a = newAir("noise")
		a.quiet(5)
		if events := w.monitor(model, a); len(events) > 0 {
			t.Errorf("noise gave %+v", events)
		}
	}
}
