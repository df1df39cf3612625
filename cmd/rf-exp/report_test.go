package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"maps"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/execute"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// awkwardNames are classes that each output format could take for something other than text.
var awkwardNames = []string{`<b>R&D</b>`, `=1+1|50%_$x`, `"é' 信号 Ω\`}

// awkwardStudy writes awkward.cue, and recordings of noise. The first of them loops.
func awkwardStudy(w workspace) {
	draw, groups := random.New(1, "awkward"), ""
	for class, name := range awkwardNames {
		for i := range 10 {
			samples := make([]byte, 12000)
			for k := range samples {
				if samples[k] = byte(draw.IntN(20 << class)); class+i == 0 && k >= 3000 {
					samples[k] = samples[k-3000]
				}
			}
			file := fmt.Sprintf("data/%d & <%d>_%%.ci8", class, i)
			w.write(file, samples)
			groups += fmt.Sprintf("{path: %q, sampleRateHz: 1e6, labels: {protocol: %q, \"<i>site_#\": \"-site %d\", snr: %d}},\n", filepath.Join(w.dir, file), name, class, i%5)
		}
	}
	w.write("awkward.cue", []byte(`source: {use: "files", recordings: [`+groups+`]}
windows: {length: 64, count: 300}
split: test: 0.4
task: use: "protocol"
model: use: "baseline-cnn"
train: {epochs: 2, batch: 16}
expect: [{figure: "accuracy", value: 0.5, tolerance: 0.5}]`))
}

func TestTheReportIsHonestAndKeepsNamesAsText(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	awkwardStudy(w)
	tables, progress := w.run("run", "awkward.cue", "--out", "out")
	page := string(w.read("out/report.html"))
	for _, text := range []string{tables, html.UnescapeString(page)} {
		w.mustContain(text, awkwardNames...)
		w.mustContain(text, "from resampling the 12 recordings", `the label "<i>site_#" alone scores 1.000`, "Expected figures",
			"loops in 1 of the 30 recordings checked", "every 1,500 samples), so a model could learn the payload")
	}
	if strings.Contains(page, "<b>") || strings.Contains(page, "<i>") || strings.Contains(progress, "incomplete") {
		t.Errorf("a name became markup, or the report is incomplete:\n%s", progress)
	}
	rows, err := csv.NewReader(bytes.NewReader(w.read("out/tables/scores.csv"))).ReadAll()
	if err != nil || rows[1][0] != awkwardNames[2] || rows[2][0] != awkwardNames[0] || rows[3][0] != "'"+awkwardNames[1] {
		t.Errorf("scores.csv has %q, %v", rows, err)
	}
	for _, name := range []string{"confusion", "t-sne", "t-sne-embeddings", "learning", "time", "by-label-0", "spectra", "spectrograms"} {
		w.mustContain(string(w.read("out/figures/" + name + ".pdf")[:5]), "%PDF")
		w.mustContain(page, strings.SplitN(string(w.read("out/figures/"+name+".svg")), "<svg", 2)[1])
	}

	stored, err := execute.ReadStudy(filepath.Join(w.dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	again, _ := stored.Files()
	written := maps.Clone(again)
	for name := range written {
		if written[name] = w.read("out/" + name); bytes.Contains(written[name], []byte(w.dir)) {
			t.Errorf("%s has an absolute path", name)
		}
	}
	if len(again) == 0 || !reflect.DeepEqual(again, written) {
		t.Error("the stored JSON gives other files than the run wrote")
	}

	few, _ := w.run("run", "awkward.cue", "--out", "few", "--set", "split.test=0.2", "--set", "train.epochs=1")
	if w.mustContain(few, "No 95% interval: the test set has 6 recordings"); w.results("few").Runs[0].Test.Interval.Bounds != nil {
		t.Error("six recordings got an interval")
	}
}

func TestLoopsInRealRecordings(t *testing.T) {
	captures, w := realCaptures(t), newWorkspace(t)
	for _, c := range []struct {
		path, format string
		want         int
	}{
		{"powder", "", 76800}, // One LTE frame.
		{"lte/f796_s19.2_bw20_0.08s_hackrf.bin", "ci8", 0},
		{"lte/f1815.3_s19.2_bw20_0.08s_hackrf-1.bin", "ci8", 0},
		{"lte/f806_s1.92_bw1.2_0.08s_rtlsdr.bin", "cu8", 19201}, // A live cell, but half its power repeats with each frame.
		{"lte/adi_LTE5.cf32", "", 0},
	} {
		text, _ := w.run("inspect", captures+"/"+c.path, "--json", "--format="+c.format, "--plot", "plot.svg")
		var found struct{ Recordings []results.Inspected }
		if w.decode([]byte(text), &found); found.Recordings[0].LoopSamples != c.want {
			t.Errorf("%s: got %d, want %d", c.path, found.Recordings[0].LoopSamples, c.want)
		}
	}
}
