//go:build ci

package main

import (
	"os/exec"
	"path/filepath"
	"testing"
)

func TestOurSigMFPassesTheOfficialSchema(t *testing.T) {
	captures, w := realCaptures(t), newWorkspace(t)
	w.trainTones()
	w.write("all/.keep", nil)
	w.write("air.cf32", toneBursts(1, 0.1, 0.05, 40_000))
	w.run("monitor", "out", "air.cf32", "--rate", "1e6", "--start", "now", "--frequency", "1e9", "--annotations", "all/events.sigmf-meta", "--save", "all")
	w.run("capture", fromRoot("experiments/joint.cue"), "--out", "all", "--set", "source={use: \"simulation\", sets: 1, days: 1, samples: 100}")
	radio := radioDesk{w}
	radio.writeSource("faults=overflow@2000:700", "centerHz: 1e9, samples: 5000")
	radio.exits(0, "capture", "radio.cue", "--out", "radio")
	files, _ := filepath.Glob(w.dir + "/[ar]*/*.sigmf-meta")
	const check = "import json, sys, jsonschema\nschema, *files = (json.load(open(name)) for name in sys.argv[1:])\nfor file in files: jsonschema.validate(file, schema)"
	if said, err := exec.Command("python", append([]string{"-c", check, captures + "/sigmf/sigmf-schema.json"}, files...)...).CombinedOutput(); err != nil || len(files) < 15 {
		t.Errorf("%d files: %v\n%s", len(files), err, said)
	}
}
