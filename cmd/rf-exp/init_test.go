package main

import (
	"io/fs"
	"os"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/load"
)

func TestTheEditorsSchemaTakesEveryShippedExperiment(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.run("init")
	specs, _ := fs.Glob(os.DirFS(w.dir), "experiments/*.cue")
	for _, name := range append(specs, "typo.cue") {
		w.write("typo.cue", append(w.read("experiments/joint.cue"), "train: epchs: 1"...))
		instance := load.Instances([]string{"experiments/schema/spec.cue", name}, &load.Config{Dir: w.dir})[0]
		if err := cuecontext.New().BuildInstance(instance).Validate(cue.Concrete(true)); (err != nil) != (name == "typo.cue") || len(specs) < 11 {
			t.Errorf("%s, of %d: got %v", name, len(specs), err)
		}
	}
}
