//go:build slurm && soak

package main

import "testing"

func TestSoakTheHyperbandDemoOnSlurm(t *testing.T) {
	// The fortieth job sleeps until its time runs out.
	w, flags := onCluster(t, noteNode+"; if [ $(wc -l <$here/nodes) -ge 40 ] && mkdir $here/slept; then sleep 1000; fi")
	disturb(t, w, []string{"run", fromRoot("experiments/hyperband.cue")}, append(flags, "--slurm-time=1"))
	w.mustContain(w.slurm("sh", "-c", `cat "$0"/slurm/*/*.log`, w.dir+"/"+awkward), "DUE TO TIME LIMIT")
}
