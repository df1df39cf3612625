package main

import (
	"bytes"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestAProgramThatIsNoPluginIsNamedWithTheCause(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.installScript("talker", "echo usage: talker FILE")
	w.installScript("endless", "yes")
	w.installScript("broken", "echo libfoo.so is missing >&2; exit 127")
	w.installScript("later", `echo '{"plugins": {"new": "layout"}, "protocol": 7}'`)
	w.installScript("empty", `echo '{"protocol": 1}'`)
	w.installScript("odd", `echo '{"protocol": 1, "plugins": [{"kind": "filter", "name": "odd"}]}'`)
	w.installScript("task", `sleep 3600 >/dev/null 2>&1 & echo $! >>"$PIDS"; echo '{"protocol": 1, "plugins": [{"kind": "task", "name": "t"}]}'`)
	w.installScript("crlf", "")
	w.write("crlf", []byte("#!/bin/sh\r\n"))
	w.install("prints", "mine", "prints")
	w.install("panics", "mine", "panics at start")
	w.write("first/rf-exp-plugin-plain", []byte("#!/bin/sh\n"))
	for use, wants := range map[string][]string{
		"./absent":  {"absent cannot be run", "build the plugin first"},
		"./talker":  {"talker is not an rf-exp plugin", "usage: talker FILE"},
		"./endless": {"endless is not an rf-exp plugin"},
		"./broken":  {"exit status 127", "libfoo.so is missing"},
		"./later":   {"later speaks plugin protocol 7, and this rf-exp speaks 1"},
		"./empty":   {"must give a plugin to the SDK's Serve"},
		"./odd":     {`offers the filter "odd"`},
		"./task":    {`offers the task "t", and no feature`},
		"./crlf":    {"crlf cannot be run", "CRLF"},
		"./prints":  {"prints prints on standard output", `"loading tables\n"`},
		"./panics":  {"panic: no tables"},
		"plain":     {"rf-exp-plugin-plain cannot be run", "chmod +x"},
	} {
		w.mustContain(w.mustExit(exitUsage, "run", "spec.cue", "--set", "features[0].use="+use), wants...)
	}
	// It keeps no other plugin from being listed.
	list, warnings := w.run("plugin", "list")
	w.mustContain(list+warnings, "paper-cnn", "rf-exp-plugin-plain cannot be run")
}

func TestAFaultInARunIsNamedWithTheCause(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	for _, c := range [][4]string{
		{"source", "unwritten", `source "mine"`, "samples unwritten"},
		{"source", "NaN", ``, "NaN"},
		{"features[0]", "prints when serving", `feature "mine"`, `"loading tables" on standard output`},
		{"features[0]", "panics", `feature "mine" died`, "panic: out of cheese"},
		{"features[0]", "empty shape", `feature "mine"`, "shape [0 2]"},
		{"features[0]", "overruns", `feature "mine" died`, "index out of range"},
		{"features[0]", "unwritten", `feature "mine"`, "windows unwritten"},
		{"features[0]", "NaN", ``, "NaN"},
		{"task", "unwritten", `task "mine"`, "every item"},
		{"model", "unwritten", `model "mine"`, "scores unwritten"},
		{"model", "NaN", ``, "NaN"},
		{"model", "panics", `model "mine" died`, "panic: out of cheese"},
	} {
		w.install("faulty", "mine", c[1])
		w.mustContain(w.mustExit(exitFailed, "run", "spec.cue", "--set", "features[0].use=./sound", "--set", c[0]+".use=./faulty"), c[2:]...)
	}
}

func TestASignalEndsAPluginThatHangsAtItsStart(t *testing.T) {
	t.Parallel()
	for fault, started := range map[string]int{"hangs at start": 1, "hangs when serving": 2} {
		for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
			if signal == os.Kill && runtime.GOOS != "linux" {
				continue // Only Linux tells a process of its parent's death.
			}
			w := newPluginWorkspace(t)
			w.install("sound", "sound", fault)
			command := w.command("run", "spec.cue", "--set", "features=[]")
			var stderr strings.Builder
			command.Stderr, command.Env = &stderr, append(command.Env, "TMPDIR="+w.dir)
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			for i := 0; i < 2000 && bytes.Count(w.read("pids"), []byte("\n")) < started; i++ {
				time.Sleep(10 * time.Millisecond)
			}
			_ = command.Process.Signal(signal)
			if _ = command.Wait(); signal == os.Interrupt && command.ProcessState.ExitCode() != exitInterrupted {
				t.Errorf("%s: got %v\n%s", fault, command.ProcessState, &stderr)
			}
		}
	}
}
