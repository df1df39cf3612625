//go:build soak

package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
	var output bytes.Buffer
	command := w.command("run", fromRoot("experiments/joint.cue"), "-t", "data=GlobecomPOWDER")
	command.Stdout, command.Stderr = &output, &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	peak := 0
	for {
		select {
		case <-time.After(100 * time.Millisecond):
			peak = max(peak, memoryKiB(fmt.Sprint(command.Process.Pid)))
		case err := <-ended:
			t.Logf("%s\nPeak memory: %d MiB", &output, peak>>10)
			w.mustContain(output.String(), "100 epochs. Windows: 38,000 train, 2,000 validation, 10,000 test", "Published F1")
			if err != nil || peak == 0 || peak >= 1<<20 {
				t.Errorf("got %v, at a peak of %d KiB; want under 1 GiB", err, peak)
			}
			return
		}
	}
}
