//go:build slurm

// These tests need the cluster of .ci/slurm.

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/core/results"
)

// awkward is a name that a shell, or Slurm's patterns, would take for more than text.
const awkward = `it's 100%j "$(touch x)" <ü>`

// onCluster returns a workspace and the flags that send its work to Slurm. Jobs wait while its file `hold`
// exists, and each runs a line of bash first.
func onCluster(t *testing.T, line string) (workspace, []string) {
	w := newWorkspace(t)
	w.write(awkward+".sh", fmt.Appendf(nil, "here=%q\nwhile [ -e $here/hold ]; do sleep 0.1; done\n%s\n", w.dir, line))
	return w, []string{"--out", awkward, "--executor", "slurm", "--slurm-cpus", "1", "--slurm-setup", awkward + ".sh"}
}

func (w workspace) slurm(name string, args ...string) string {
	w.Helper()
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		w.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// awaitJobs returns the ids of the jobs in a state, once their number is from least to most.
func (w workspace) awaitJobs(state string, least, most int) []string {
	w.Helper()
	for range 1200 {
		if jobs := strings.Fields(w.slurm("squeue", "--noheader", "--array", "--format=%i", "--states="+state)); len(jobs) >= least && len(jobs) <= most {
			return jobs
		}
		time.Sleep(100 * time.Millisecond)
	}
	w.Fatalf("the queue never held %d to %d jobs in state %s:\n%s", least, most, state, w.slurm("squeue"))
	return nil
}

// mustEqualLocal holds the results from the cluster against a local run on their one kernel path.
func (w workspace) mustEqualLocal(t *testing.T, run ...string) {
	var provenance results.Provenance
	w.decode(w.read(awkward+"/provenance.json"), &provenance)
	local := newWorkspace(t, "RF_EXP_KERNEL="+provenance.Runs[0].KernelPath)
	local.run(append(run, "--out", "out")...)
	if !bytes.Equal(w.read(awkward+"/results.json"), local.read("out/results.json")) {
		t.Error("the cluster's results differ from the local ones")
	}
}

// disturb runs a study while one job is requeued, one is cut short, and the runner is killed.
func disturb(t *testing.T, w workspace, run, flags []string) {
	all := slices.Concat(run, flags)
	w.stopAt("6 tasks", os.Kill, all...)
	w.awaitJobs("PD,R,CG", 0, 0)
	w.write("hold", nil)
	w.stopAt("Slurm: sent", os.Kill, all...)
	jobs := w.awaitJobs("R", 2, 4)
	w.slurm("scontrol", "requeue", jobs[0])

	var progress bytes.Buffer
	runner := w.command(all...)
	runner.Stderr = &progress
	if err := runner.Start(); err != nil {
		t.Fatal(err)
	}
	w.slurm("scancel", w.awaitJobs("R", 2, 4)[0])
	if err := os.Remove(filepath.Join(w.dir, "hold")); err != nil {
		t.Fatal(err)
	}
	if err := runner.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &progress)
	}
	w.mustContain(progress.String(), "Slurm: picked up")
	w.mustEqualLocal(t, run...)
	if nodes := string(w.read("nodes")); !strings.Contains(nodes, "a") || !strings.Contains(nodes, "b") {
		t.Errorf("the jobs ran on %q", nodes)
	}
}

const noteNode = "echo $SLURMD_NODENAME >>$here/nodes"

func TestSlurmGivesTheLocalBytes(t *testing.T) {
	w, flags := onCluster(t, noteNode)
	w.write("study.cue", []byte(tinySearch))
	disturb(t, w, []string{"run", filepath.Join(w.dir, "study.cue")}, flags)
}

var slurmSweep = []string{"run", fromRoot("experiments/protocol.cue"), "--set", "source.sets=1",
	"--set", "windows={length: 64, count: 120}", "--set", "train.epochs=1", "--set", "sweep.repeats=4"}

func TestSlurmHoldsOneKernelPath(t *testing.T) {
	w, flags := onCluster(t, `if [ $SLURMD_NODENAME = b ]; then export GODEBUG=cpu.avx512f=off,cpu.avx2=off; fi`)
	_, progress := w.run(slices.Concat(slurmSweep, flags)...)
	w.mustContain(progress, "leaving out node b")
	w.mustEqualLocal(t, slurmSweep...)
}

func TestSlurmCancelsOnlyItsOwnJobs(t *testing.T) {
	w, flags := onCluster(t, "")
	other := w.slurm("sbatch", "--parsable", "--hold", "--output=/dev/null", "--wrap=true")
	defer w.slurm("scancel", other)
	w.write("hold", nil)
	if status := w.stopAt("Slurm: sent", os.Interrupt, slices.Concat(slurmSweep, flags)...); status != exitInterrupted {
		t.Errorf("Ctrl-C gave exit status %d", status)
	}
	if left := w.awaitJobs("PD,R,CG", 0, 1); !slices.Equal(left, []string{other}) {
		t.Errorf("the queue holds %q, and should hold only job %s", left, other)
	}
}

func TestSlurmNamesWhyItCannotWork(t *testing.T) {
	for _, c := range []struct{ line, flag, want string }{
		{"", "--slurm-partition=nowhere", "invalid partition specified: nowhere"},
		{"echo no such module; false", "--slurm-time=5", "no such module"},
		{`rf_exp_command=(unshare --mount sh -c 'mount -t tmpfs none "$0" && exec "$@"' $here/data "${rf_exp_command[@]}")`, "--slurm-time=5", "cannot do this study's work"},
	} {
		w, flags := onCluster(t, c.line)
		w.run("capture", fromRoot("experiments/protocol.cue"), "--set", "source={use: \"simulation\", preset: \"tgax\", waveforms: 3, samples: 2048}", "--out", "data")
		out, err := w.command(slices.Concat(slurmSweep, flags, []string{c.flag, "--set", `source={use: "files", recordings: [{path: "data"}]}`})...).CombinedOutput()
		if w.mustContain(string(out), c.want); err == nil {
			t.Errorf("it worked despite %q", c.want)
		}
	}
}
