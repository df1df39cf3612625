package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/internal/faulty"
)

func init() { faulty.ServeIfAsked() }

// pluginSpec is a quick experiment with two plugins from a path, and a place for a feature.
const pluginSpec = `source: use: "./sound"
windows: {length: 16, count: 120}
features: [{use: "mine"}]
task: use:  "protocol"
model: use: "./sound"
train: {epochs: 1, batch: 32}
`

// newPluginWorkspace holds spec.cue, and looks for plugins in first/ and second/, in its own user folder
// and in bin/. At the test's end it demands that each process of a test's plugin has ended.
func newPluginWorkspace(t *testing.T) workspace {
	w := newWorkspace(t)
	in := func(name string) string { return filepath.Join(w.dir, name) }
	w.env = append(w.env, "HOME="+w.dir, "XDG_CONFIG_HOME="+in("Library/Application Support"), "PIDS="+in("pids"),
		"RF_EXP_PLUGIN_PATH=first:"+in("second"), "PATH="+in("bin")+":relative:/usr/bin:/bin")
	w.write("spec.cue", []byte(pluginSpec))
	w.write("pids", nil)
	w.install("sound", "sound", "")
	t.Cleanup(func() {
		for field := range strings.FieldsSeq(string(w.read("pids"))) {
			pid, _ := strconv.Atoi(field)
			faulty.AwaitEnd(t, pid)
		}
	})
	return w
}

// userFolder is where newPluginWorkspace has the user's plugins on both Linux and macOS.
const userFolder = "Library/Application Support/rf-exp/plugins"

func (w workspace) install(program, name, fault string) {
	w.Helper()
	if err := faulty.Write(filepath.Join(w.dir, program), name, fault); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) installScript(program, commands string) {
	w.Helper()
	if err := faulty.WriteScript(filepath.Join(w.dir, program), commands); err != nil {
		w.Fatal(err)
	}
}

// mustExit demands an exit status, and returns all that was printed.
func (w workspace) mustExit(status int, args ...string) string {
	w.Helper()
	command := w.command(args...)
	out, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status {
		w.Errorf("rf-exp %s: exit status %d, want %d\n%s", strings.Join(args, " "), got, status, out)
	}
	return string(out)
}

func TestPluginsAreFoundInEachPlaceInTurn(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.install("relative/rf-exp-plugin-mine", "mine", "")
	w.mustContain(w.mustExit(exitUsage, "run", "spec.cue"), `there is no feature named "mine"`)

	hidden := ""
	for _, folder := range []string{"bin", userFolder, "second", "first"} {
		program := folder + "/rf-exp-plugin-mine"
		w.install(program, "mine", "")
		list, warnings := w.run("plugin", "list")
		w.mustContain(list, "A feature", program+".")
		if hidden != "" {
			w.mustContain(warnings, hidden+" is hidden by that of")
		}
		hidden = program
	}
	w.run("run", "spec.cue")
	w.mustContain(w.mustExit(exitUsage, "run", "spec.cue", "--set", "features[0].use=mien"), `did you mean "mine"?`)

	// A program may offer plugins by other names than its own.
	w.install("bin/rf-exp-plugin-kit", "tool", "")
	w.run("run", "spec.cue", "--set", "features[0].use=tool")
}

func TestNothingShadowsABuiltInSilently(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.install("first/rf-exp-plugin-normalize", "normalize", "NaN")
	_, warnings := w.run("run", "spec.cue", "--set", "features[0].use=normalize")
	if strings.Count(warnings, `The built-in feature "normalize" is used, and not`) != 1 {
		t.Errorf("want one warning in:\n%s", warnings)
	}
	_, warnings = w.run("plugin", "list")
	w.mustContain(warnings, "rf-exp-plugin-normalize is hidden by the built-in")
	w.mustContain(w.mustExit(exitUsage, "plugin", "new", "feature", "normalize"), "would hide yours")
}

func TestAThirdPartysSchemaCountsAsABuiltInsDoes(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.install("first/rf-exp-plugin-mine", "mine", "")
	w.write("typo.cue", []byte(strings.Replace(pluginSpec, `"mine"`, `"mine", gian: 2`, 1)))
	w.mustContain(w.mustExit(exitUsage, "run", "typo.cue"), `typo.cue:3:`, `features[0].gian: there is no such field; did you mean "gain"?`)
	for _, name := range []string{"mine", "./first", "first/rf-exp-plugin-mine"} {
		shown, _ := w.run("plugin", "show", "feature", name)
		w.mustContain(shown, `// feature "mine": A feature.`, "// What a feature multiplies by.\n\tgain: *1 | number")
	}
	w.install("first/rf-exp-plugin-mine", "mine", "bad syntax")
	w.mustContain(w.mustExit(exitFailed, "run", "spec.cue"), `feature "mine": its schema is faulty`)
}

func TestVetRunsCodeAtAPathOnlyWithLeave(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.install("sounder", "sounder", "")
	vet := []string{"vet", "spec.cue", "--set", "features=[]"}
	w.mustContain(w.mustExit(exitUsage, vet...), "add --allow-plugin "+w.dir+"/sound")
	w.mustExit(exitUsage, append(vet, "--allow-plugin", "sounder")...)
	w.mustExit(exitUsage, append(vet, "--allow-plugin", "sounder", "--set", "model.use=paper-cnn", "--set", "source.use=simulation", "--set", `sweep={grid: model: use: ["paper-cnn", "./sound"]}`)...)
	if started := w.read("pids"); len(started) > 0 {
		t.Errorf("it started the processes %q", started)
	}
	w.run(append(vet, "--allow-plugin", "sound")...)
	w.run(append(vet, "--allow-plugin", ".")...)
}

func TestAnEditedProgramOrFileRunsAnew(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.install("first/rf-exp-plugin-mine", "mine", "")
	w.write("table", []byte("1"))
	run := func(after string, wantCached int) results.Plugin {
		t.Helper()
		w.run("run", "spec.cue", "--out", "out", "--set", "features[0].table=table")
		var provenance results.Provenance
		if w.decode(w.read("out/provenance.json"), &provenance); provenance.Runs[0].CachedEpochs != wantCached {
			t.Errorf("after %s, %d epochs came from the cache", after, provenance.Runs[0].CachedEpochs)
		}
		return provenance.Runs[0].Plugins[1]
	}
	first := run("nothing", 0)
	run("no change", 1)
	w.write("table", []byte("2"))
	if edited := run("an edit to a @path file", 0); edited.Files[0].SHA256 == first.Files[0].SHA256 {
		t.Errorf("the provenance has %v both times", edited.Files)
	}
	w.install("first/rf-exp-plugin-mine", "mine", "prints at work")
	if edited := run("an edit to an installed program", 0); edited.ProgramSHA256 == first.ProgramSHA256 {
		t.Errorf("the provenance has %v both times", edited.ProgramSHA256)
	}
	w.install("sound", "sound", "prints at work")
	run("an edit to a program at a path", 0)
	if text := w.read("out/results.json"); bytes.Contains(text, []byte(w.dir)) {
		t.Errorf("results.json holds a path:\n%s", text)
	}
}

func TestAStoredModelOutlivesItsPluginsFolder(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.install("mine/rf-exp-plugin-mine", "mine", "")
	w.run("capture", "spec.cue", "--set", "features=[]", "--out", "data")
	w.run("run", "spec.cue", "--out", "out", "--set", "features[0].use=./mine")
	before, _ := w.run("predict", "out", "data", "--json")
	for _, err := range []error{os.RemoveAll(w.dir + "/mine"), os.Remove(w.dir + "/sound"), os.Rename(w.dir+"/out", w.dir+"/moved")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if after, _ := w.run("predict", "moved", "data", "--json"); after != before || !strings.Contains(after, `"model": "sound"`) {
		t.Errorf("got %s, and before %s", after, before)
	}
}

func TestCheckPrintsEachOutcome(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.install("forgetful", "mine", "forgets momentum")
	out := w.mustExit(exitFailed, "plugin", "check", "model", "forgetful", "--set", "gain=2", "--shape", "8,2,3")
	w.mustContain(strings.Join(strings.Fields(out), " "), "│ determinism │ ok │", "│ save and load │ FAILED │", `model "mine" fails 1 check save and load: a resumed training differs`)
	for want, args := range map[string]string{
		`did you mean "gain"?`:               "task ./sound --set gian=2",
		"--shape takes":                      "./sound --shape 8,0",
		"NAME=A,B":                           "./sound --label site",
		`did you mean "model"?`:              "modle ./sound",
		"recordings: this field is required": "files",
	} {
		w.mustContain(w.mustExit(exitUsage, strings.Fields(fmt.Sprint("plugin check ", args))...), want)
	}
}

func TestNewOverwritesNothing(t *testing.T) {
	t.Parallel()
	w := newPluginWorkspace(t)
	w.run("plugin", "new", "task", "mine")
	w.mustContain(w.mustExit(exitFailed, "plugin", "check", "mine"), "build the plugin first")
	w.write("mine/main.go", []byte("edited"))
	w.mustContain(w.mustExit(exitFailed, "plugin", "new", "task", "mine"), "mine already exists")
	w.mustContain(string(w.read("mine/main.go")), "edited")
	w.mustContain(w.mustExit(exitUsage, "plugin", "new", "task", `a"b`), "cannot name a plugin")
	w.mustContain(w.mustExit(exitUsage, "plugin", "new", "featur", "x"), `did you mean "feature"?`)
}
