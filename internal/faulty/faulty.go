// Package faulty is a plugin of each kind for tests, sound but for the one fault that it is told to have.
package faulty

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Write makes a program that offers the four plugins under one name. The fault may be empty.
// It runs the calling test's own program, which must call [ServeIfAsked].
func Write(program, name, fault string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return WriteScript(program, fmt.Sprintf(`FAULTY_NAME='%s' FAULT='%s' exec '%s' "$@"`, name, fault, self))
}

// WriteScript makes a program of shell commands. It adds the ID of each of its processes to the file that
// PIDS names, if any.
func WriteScript(program, commands string) error {
	if err := os.MkdirAll(filepath.Dir(program), 0o755); err != nil {
		return err
	}
	// A child that is forked meanwhile would hold the file open, and so keep it from being run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(program, []byte("#!/bin/sh\necho $$ >>\"${PIDS:-/dev/null}\"\n"+commands+"\n"), 0o755)
}

// AwaitEnd fails the test unless the process ends. An orphan that nothing has reaped has ended too.
func AwaitEnd(t testing.TB, pid int) {
	t.Helper()
	for range 2000 {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if syscall.Kill(pid, 0) != nil || strings.Contains(string(status), ") Z ") {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Errorf("process %d is still there", pid)
}

// ServeIfAsked does not return in a process that a program from [Write] started.
func ServeIfAsked() {
	if name := os.Getenv("FAULTY_NAME"); name != "" {
		fault(os.Getenv("FAULT")).serve(name)
		os.Exit(0)
	}
}

type fault string

const schema = `#Config: {
	// What a feature multiplies by.
	gain: *1 | number
	table?: string @path()
}`

var faultySchemas = map[fault]string{
	"bad syntax": "#Config: {",
	"no #Config": "#Settings: {}",
	"conflict":   `#Config: {n: int & "a"}`,
	"field use":  "#Config: {use?: string}",
}

// stuck holds the calls that the program waits for before it ends.
var stuck sync.WaitGroup

func (f fault) serve(name string) {
	serving := len(os.Args) == 1
	switch {
	case f == "prints", f == "prints when serving" && serving:
		fmt.Println("loading tables")
	case f == "panics at start":
		panic("no tables")
	case f == "hangs at start", f == "hangs when serving" && serving:
		time.Sleep(time.Hour)
	case f == "ignores the lifeline" && serving:
		var endless [2]int
		_ = unix.Pipe(endless[:])
		_ = unix.Dup2(endless[0], pb.LifelineFD)
	}
	text := cmp.Or(faultySchemas[f], schema)
	sdk.Serve(
		sdk.Plugin{Name: name, Summary: "A source", Schema: text, Source: source{f}},
		sdk.Plugin{Name: name, Summary: "A feature", Schema: text, Feature: feature{f}},
		sdk.Plugin{Name: name, Summary: "A model", Schema: text, Model: model{f}},
		sdk.Plugin{Name: name, Summary: "A task", Schema: text, Task: task{f}},
	)
	if stuck.Wait(); f == "fails at the end" && serving {
		os.Exit(3)
	}
}

// work stands for a call's work, and gives what the fault adds to its results.
func (f fault) work(ctx context.Context) float32 {
	switch f {
	case "panics":
		panic("out of cheese")
	case "hangs":
		time.Sleep(time.Hour)
	case "ignores cancellation":
		stuck.Add(1)
		select {
		case <-time.After(150 * time.Millisecond):
			stuck.Done()
		case <-ctx.Done():
		}
	case "prints at work":
		fmt.Println("working")
	case "NaN":
		return float32(math.NaN())
	case "random":
		return process
	case "threads":
		return float32(runtime.GOMAXPROCS(0))
	}
	return 0
}

// process differs from one process to the next.
var process = rand.Float32()
