//go:build soak

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var unmappedKiB = regexp.MustCompile(`Rss(?:Anon|Shmem):\s*(\d+)`)

// memoryKiB adds up the resident memory of a process and its descendants, apart from mapped files.
// Shared pages count once for each process that touched them.
func memoryKiB(pid string) int {
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	sum := 0
	for _, match := range unmappedKiB.FindAllSubmatch(status, -1) {
		n, _ := strconv.Atoi(string(match[1]))
		sum += n
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			sum += memoryKiB(child)
		}
	}
	return sum
}

// TestSoakPaperScale runs the paper's settings on 5 GB of noise, laid out as the POWDER download.
func TestSoakPaperScale(t *testing.T) {
	w := newWorkspace(t)
	w.writePowder("GlobecomPOWDER", 5_300_000)
	output, samples := w.watchMemory(w.command("run", fromRoot("experiments/joint.cue"), "-t", "data=GlobecomPOWDER"))
	t.Logf("%s\nPeak memory: %d MiB", output, slices.Max(samples)>>10)
	w.mustContain(output, "100 epochs. Windows: 38,000 train, 2,000 validation, 10,000 test", "Published F1")
	if peak := slices.Max(samples); peak == 0 || peak >= 1<<20 {
		t.Errorf("the peak is %d KiB; want under 1 GiB", peak)
	}
}

// watchMemory demands that a command succeeds, and gives its output and its memory in KiB every 100 ms.
func (w workspace) watchMemory(command *exec.Cmd) (string, []int) {
	w.Helper()
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		w.Fatal(err)
	}
	ended, samples := make(chan error), []int{0}
	go func() { ended <- command.Wait() }()
	for {
		select {
		case <-time.After(100 * time.Millisecond):
			samples = append(samples, memoryKiB(fmt.Sprint(command.Process.Pid)))
		case err := <-ended:
			if err != nil {
				w.Fatalf("%v\n%s", err, &output)
			}
			return output.String(), samples
		}
	}
}

// capped returns rf-exp under a cap of 2 GiB on each process's own memory.
func (w workspace) capped(args ...string) *exec.Cmd {
	command := w.command()
	command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -d 2097152 && exec rf-exp "$@"`, "sh"}, args...)
	return command
}

func TestSoakLimitsUnderAMemoryCap(t *testing.T) {
	w := newWorkspace(t)
	cases := w.pastLimits()
	w.write("slow.cue", []byte("import \"list\"\n_n: list.Range(0, 2000, 1)\nseed: len([for a in _n for b in _n for c in _n if a+b+c < 0 {a}])"))
	cases["limit of"] = []string{"vet", "slow.cue"}
	for want, args := range cases {
		started := time.Now()
		said, _ := w.capped(args...).CombinedOutput()
		t.Logf("%.1f s: %s", time.Since(started).Seconds(), said)
		w.mustContain(strings.ReplaceAll(string(said), ",", ""), want)
	}
}

func TestSoakManyRecordingsAndAHugeOne(t *testing.T) {
	w := newWorkspace(t)
	w.write("tones.cue", []byte(tonesSpec))
	measure := func(what string, args ...string) string {
		started := time.Now()
		output, samples := w.watchMemory(w.capped(args...))
		t.Logf("%s: %.1f s, %d MiB", what, time.Since(started).Seconds(), slices.Max(samples)>>10)
		return output
	}
	for _, count := range []int{1000, 10_000} {
		for i := range count {
			w.write(fmt.Sprintf("data/%d-%d.cf32", i%2, i), tone(uint64(i), 0.1*float64(i%2+1), 4096, func(int) float64 { return 3 }))
		}
		w.mustContain(measure(fmt.Sprint(count, " recordings"), "run", "tones.cue", "--set", fmt.Sprint("windows.count=", 4*count)), "Accuracy")
	}
	for _, gigabytes := range []int64{5, 50} {
		w.write("huge/0-0.cf32", toneBursts(1, 0.1, 1, 100_000))
		w.write("huge/1-1.cf32", toneBursts(2, 0.2, 1, 100_000))
		file, err := os.OpenFile(filepath.Join(w.dir, "huge/0-0.cf32"), os.O_WRONLY, 0)
		if err == nil {
			_, err = file.WriteAt(toneBursts(3, 0.1, 1, 100_000), gigabytes*1e9)
		}
		if err := errors.Join(err, file.Close()); err != nil {
			t.Fatal(err)
		}
		w.mustContain(measure(fmt.Sprint(gigabytes, " GB, sparse"), "run", "tones.cue", "--set", `source.recordings[0].path="huge"`, "--set", `split={by: "time", validation: 0, test: 0.5}`), "Accuracy", "idle air")
	}
}
