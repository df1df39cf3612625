//go:build soak

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

func TestSoakRobustHalvesThePapersErrors(t *testing.T) {
	w := newWorkspace(t)
	w.run("run", fromRoot("experiments/robust.cue"), "--out", "out", "--set", "sweep.repeats=3")
	w.run("capture", fromRoot("experiments/robust.cue"), "--out", "air")
	files, _ := filepath.Glob(w.dir + "/air/*Day_2*.sigmf-data")
	for _, file := range files {
		prefix, _, _ := strings.Cut(filepath.Base(file), "_")
		folder, size := "7.68e6", 8*76_800
		if prefix == "WiFi" {
			folder, size = "5e6", 8*50_000
		}
		content := w.read("air/" + filepath.Base(file))
		for i := range len(content) / size {
			class := strings.Split(filepath.Base(file), "_")[3] + "_" + map[string]string{"4G": "4G", "5G": "5G NR", "WiFi": "802.11a"}[prefix]
			w.write(fmt.Sprintf("%s/%s/%s%d.cf32", folder, class, filepath.Base(file), i), content[i*size:][:size])
		}
	}
	for i, runs := 0, w.results("out").Runs; i < len(runs); i += 2 {
		right, all := 0, 0
		for _, rate := range []string{"7.68e6", "5e6"} {
			for _, r := range w.predict("out", rate, "--rate", rate, "--run", fmt.Sprint(i)).Recordings {
				if all++; r.Class == filepath.Base(filepath.Dir(r.Path)) {
					right++
				}
			}
		}
		ours, papers := 1-runs[i].Test.Accuracy, 1-runs[i+1].Test.Accuracy
		t.Logf("repeat %d: an error of %.3f against the paper's %.3f; %d of %d stretches of 10 ms are right", i/2, ours, papers, right, all)
		if ours > papers/2 || 100*right < 99*all {
			t.Error("want half the errors, and 99% of the stretches")
		}
	}
}

func TestSoakFieldNamesRealRecordings(t *testing.T) {
	captures, w := realCaptures(t), newWorkspace(t)
	w.run("run", fromRoot("experiments/field.cue"), "--out", "out")
	right, all := 0, 0
	for _, row := range manifest(t, captures) {
		if want := map[string]string{"lte": "4G", "nr": "5G NR", "wifi": "802.11"}[row["protocol"]]; want != "" && strings.HasPrefix(row["dtype"], "c") {
			r := w.predict(append([]string{"out", captures + "/" + row["file"], "--rate", row["sample_rate_hz"]}, rawFlags(row)...)...).Recordings[0]
			t.Logf("%s: %s, %.2f", row["file"], r.Class, r.Confidence)
			if all++; r.Class == want {
				right++
			}
		}
	}
	if 10*right < 9*all || all == 0 {
		t.Errorf("%d of %d are right; want 90%%", right, all)
	}
	symbols := random.New(1, "symbols")
	var symbol float64
	w.write("odd/noise.cf32", tone(1, 0, 76_800, func(int) float64 { return 0 }))
	w.write("odd/tone.cf32", tone(2, 0.07, 76_800, func(int) float64 { return 20 }))
	w.write("odd/bpsk.cf32", tone(3, 0.001, 76_800, func(n int) float64 {
		if n%4 == 0 {
			symbol = float64(20*symbols.IntN(2) - 10)
		}
		return symbol
	}))
	for _, r := range w.predict("out", "odd", "--rate", "7.68e6").Recordings {
		if r.Class != sdk.Unknown {
			t.Errorf("got %+v", r)
		}
	}
}

func TestSoakOpenSet(t *testing.T) {
	w := newWorkspace(t)
	w.run("run", fromRoot("experiments/open-set.cue"), "--out", "out")
	means := map[any]float64{}
	for _, run := range w.results("out").Runs {
		means[run.Point["case"]] += *run.Test.OverTime[0].AUROC / 4
	}
	if t.Log(means); means["same day"] < 0.95 {
		t.Error("want a mean AUROC of 0.95 on the same day")
	}
}
