package main

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk/random"
)

const powderSidecar = `{
"global": {"core:datatype": "cf32", "core:sample_rate": "7690000"},
"captures": {"core:sample_start": 0, "core:center_frequency": "2685000000", "core:set": "%d", "core:day": "%d"},
"annotations": {"core:sample_count": "%d", "core:protocol": %q, "transmitter": {"core:location": %q}}
}`

// writePowder lays out recordings of noise as the download is laid out.
func (w workspace) writePowder(dir string, samples int) {
	noise, draw := make([]float32, 2*samples), random.New(1, "noise")
	for prefix, protocol := range map[string]string{"4G": "4G", "5G": "5G NR", "WiFi": "802.11a"} {
		for _, site := range []string{"bes", "browning", "honors", "meb"} {
			for i := range 10 {
				for k := range noise {
					noise[k] = draw.Float32()
				}
				day, set := 1+i/5, 1+i%5
				stem := fmt.Sprintf("%s/%s_Day_%d_%s_s%d", dir, prefix, day, site, set)
				raw, _ := binary.Append(nil, binary.LittleEndian, noise)
				w.write(stem+".bin", raw)
				w.write(stem+".json", fmt.Appendf(nil, powderSidecar, set, day, samples, protocol, site))
			}
		}
	}
}

func TestPublishedFiguresNeedTheWholeDownload(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.writePowder("download/GlobecomPOWDER", 2000)
	run := []string{"run", fromRoot("experiments/joint.cue"), "-t", "data=download", "--set", "windows={length: 128, count: 600}", "--set", "train.epochs=1"}
	tables, _ := w.run(run...)
	w.mustContain(tables, "Published F1", "0.47", "0.92", "Our deviations:", "train.epochs is 1 here, and 100 in the paper's setting", "unit RMS")
	if found := w.results("results/joint").Runs[0]; found.Simulated || found.Parameters == 0 || len(found.Test.Classes) != 12 {
		t.Errorf("got %+v", found)
	}

	folder := filepath.Join(w.dir, "download/GlobecomPOWDER")
	if os.Remove(filepath.Join(folder, "5G_Day_2_meb_s3.json")) != nil || os.Truncate(filepath.Join(folder, "4G_Day_1_bes_s1.bin"), 9999) != nil {
		t.Fatal("cannot damage the download")
	}
	tables, _ = w.run(run...)
	w.mustContain(tables, "missing from 1 of the 120 pairs (5G_Day_2_meb_s3)", "not the stated one in 1 file (4G_Day_1_bes_s1)")
	if strings.Contains(tables, "Published F1") {
		t.Error("published figures stand beside a part of the data")
	}
}
