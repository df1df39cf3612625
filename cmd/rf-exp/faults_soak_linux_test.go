//go:build soak

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/faulty"
	"rf-exp.example/rf-exp.git/plugins/sources/usrp/usrptest"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// processes lists those that the workspace started, which are known by its cache, and whose command holds some text.
func (w workspace) processes(text string) (pids []int) {
	paths, _ := filepath.Glob("/proc/[0-9]*")
	for _, path := range paths {
		environment, _ := os.ReadFile(path + "/environ")
		command, _ := os.ReadFile(path + "/cmdline")
		if pid, _ := strconv.Atoi(filepath.Base(path)); bytes.Contains(environment, []byte("RF_EXP_CACHE="+w.dir+"/")) && bytes.Contains(command, []byte(text)) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// stored gives the files of "out" that hold no times, by their names.
func (w workspace) stored() map[string]string {
	files := map[string]string{}
	for _, pattern := range []string{"results.json", "details.json", "tables.txt", "tables/*", "figures/*confusion*", "models/*/[^.]*", "searches/*/[^.]*", "[^.]*.sigmf-*"} {
		names, _ := fs.Glob(os.DirFS(w.dir+"/out"), pattern)
		for _, name := range names {
			if !strings.HasPrefix(filepath.Base(name), ".") {
				files[name] = string(w.read("out/" + name))
			}
		}
	}
	return files
}

func (w workspace) mustHold(want map[string]string, when string) {
	w.Helper()
	if got := w.stored(); len(want) == 0 || !maps.Equal(got, want) {
		maps.DeleteFunc(got, func(name, content string) bool { return want[name] == content })
		w.Errorf("%s, of %d files these differ or are extra: %v", when, len(want), slices.Sorted(maps.Keys(got)))
	}
}

func (w workspace) remove(names ...string) {
	for _, name := range names {
		if err := os.RemoveAll(filepath.Join(w.dir, name)); err != nil {
			w.Fatal(err)
		}
	}
}

func TestSoakKills(t *testing.T) {
	temporary, draw := t.TempDir(), random.New(1, "kills")
	for _, job := range []struct {
		name  string
		kills int
		args  []string
	}{
		{"training", 15, smallRun},
		{"search", 15, []string{"run", "search.cue", "--out", "out", "--jobs", "2"}},
		{"capture", 10, []string{"capture", fromRoot("experiments/joint.cue"), "--out", "out", "--set", "source.sets=1", "--set", "source.days=1"}},
		{"report", 10, smallRun},
	} {
		w := newWorkspace(t, "TMPDIR="+temporary)
		w.write("search.cue", []byte(tinySearch))
		reset := []string{"out", "cache"}
		if job.name == "report" {
			w.run(job.args...)
			reset = reset[:1]
		}
		started := time.Now()
		w.run(job.args...)
		length, want := time.Since(started), w.stored()
		for killed := 0; killed < job.kills; {
			w.remove(reset...)
			command, victim, moment := w.command(job.args...), []string{"", "serve-plugin"}[killed%2], time.Duration(draw.Float64()*float64(length))
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			time.Sleep(moment)
			pids := w.processes(victim)
			if victim == "" {
				_ = command.Process.Kill()
			} else if len(pids) > 0 {
				_ = syscall.Kill(pids[draw.IntN(len(pids))], syscall.SIGKILL)
			}
			if command.Wait() != nil {
				killed++
				if !maps.Equal(w.stored(), want) || job.name != "capture" {
					w.run(job.args...)
				}
			}
			w.mustHold(want, fmt.Sprintf("after a kill of %q at %s of the %s", victim, moment, job.name))
			for _, pid := range w.processes("") {
				faulty.AwaitEnd(t, pid)
			}
		}
	}
	left, _ := filepath.Glob(temporary + "/*/*")
	shared, _ := filepath.Glob("/dev/shm/*rf-exp*")
	if len(left)+len(shared) > 0 {
		t.Errorf("these are left: %v %v", left, shared)
	}
}

func TestSoakAFullDisk(t *testing.T) {
	usrptest.Run(t, func() {
		w := newWorkspace(t)
		w.run(smallRun...)
		want := w.stored()
		for _, folder := range []string{"cache", "out"} {
			w.remove("out", "cache")
			w.write(folder+"/.keep", nil)
			path, flags, failures := filepath.Join(w.dir, folder), uintptr(0), 0
			for size := 4; ; size, flags = 3*size, syscall.MS_REMOUNT {
				if err := syscall.Mount("tmpfs", path, "tmpfs", flags, fmt.Sprintf("size=%dk", size)); err != nil {
					t.Fatal(err)
				}
				command := w.command(smallRun...)
				said, err := command.CombinedOutput()
				if err == nil {
					break
				}
				if failures++; command.ProcessState.ExitCode() != exitFailed || !bytes.Contains(said, []byte("no space left")) {
					t.Fatalf("with %d KiB for %s: %v\n%s", size, folder, err, said)
				}
			}
			w.mustHold(want, "after a full "+folder)
			if err := syscall.Unmount(path, syscall.MNT_DETACH); err != nil || failures < 3 {
				t.Errorf("%v, after %d failures", err, failures)
			}
		}
	})
}

func TestSoakDamageToEachStoredFile(t *testing.T) {
	w := newWorkspace(t)
	w.trainTones()
	run := []string{"run", "tones.cue", "--out", "out"}
	time.Sleep(2 * time.Second) // The files' hashes are then remembered.
	w.run(run...)
	w.run("pack", "out")
	want, predicted := w.stored(), w.predict("out", "data/low-1.cf32", "--rate", "1e6")
	for _, pattern := range []string{
		"cache/hashes/*", "cache/runs/*/checkpoint.json", "cache/runs/*/epoch-*", "out/results.json", "out/details.json", "out/provenance.json",
		"out/tables.txt", "out/.written.json", "out/models/0/model.json", "out/models/0/weights", "out/figures/confusion.svg", "out.tar.gz",
	} {
		for kind, damage := range map[string]func([]byte) []byte{
			"cut": func(b []byte) []byte { return b[:len(b)/2] },
			"flipped": func(b []byte) []byte {
				b[len(b)/3+bytes.IndexAny(b[len(b)/3:], "2345")] ^= 1
				return b
			},
		} {
			names, _ := fs.Glob(os.DirFS(w.dir), pattern)
			for _, name := range names {
				w.write(name, damage(w.read(name)))
			}
			if len(names) == 0 {
				t.Errorf("nothing is stored at %s", pattern)
			}
			var got results.Prediction
			if text, err := w.command("predict", "out", "data/low-1.cf32", "--rate", "1e6", "--json").Output(); err == nil {
				if w.decode(text, &got); !reflect.DeepEqual(got.Recordings, predicted.Recordings) {
					t.Errorf("with %s %s, the prediction is %+v", pattern, kind, got.Recordings)
				}
			}
			if pattern == "out.tar.gz" {
				if w.command("verify", pattern, "--quick", "--data", "data").Run() == nil {
					t.Errorf("a %s package verifies", kind)
				}
				w.run("pack", "out")
			}
			w.run(run...)
			w.mustHold(want, "with "+pattern+" "+kind)
		}
	}
}

func TestSoakTwoRunnersAtOnce(t *testing.T) {
	w := newWorkspace(t)
	other := append(slices.Clone(smallRun), "--set", "seed=2")
	w.run(other...)
	theirs := w.stored()
	w.run(smallRun...)
	ours := w.stored()
	for _, second := range [][]string{smallRun, other, smallRun, other} {
		w.remove("out", "cache")
		var group errgroup.Group
		group.Go(w.command(smallRun...).Run)
		group.Go(w.command(second...).Run)
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		// One study lies in the folder, and any other in previous/.
		kept, _ := filepath.Glob(w.dir + "/out/previous/*/models/0/weights")
		if got := w.stored(); !maps.Equal(got, ours) && !maps.Equal(got, theirs) || len(kept) != len(second[len(smallRun):])/2 {
			t.Errorf("the folder is neither study's, or previous/ has %v", kept)
		}
	}
}
