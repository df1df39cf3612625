package spec

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

var testCatalog = host.NewCatalog(context.Background(), []host.Entry{
	{Kind: sdk.KindSource, Name: "disk", Schema: `#Config: {path?: string @path(), groups: [...{path!: string @path(), rate?: number & >0}]}`},
	{Kind: sdk.KindFeature, Name: "scale", Schema: `#Config: {method: *"rms" | "min-max", taps?: *[1, 2] | [...int & >0]}`},
	{Kind: sdk.KindTask, Name: "joint", Schema: `#Config: {}`},
	{Kind: sdk.KindModel, Name: "net", Schema: `#Config: {rate: *0.001 | number & >0, low: *1 | int, high: *9 | int, _ok: true & (low < high)}`},
})

const minimal = "source: use: \"disk\"\ntask: use: \"joint\"\nmodel: use: \"net\"\n"

// check writes a spec into the folder "study" of a new working folder, and checks it.
func check(t *testing.T, name, text string, tags, sets []string) (*Spec, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	file := filepath.Join("study", name)
	if err := errors.Join(os.Mkdir("study", 0o755), os.WriteFile(file, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	document, err := Load(file, tags, sets)
	if err != nil {
		return nil, err
	}
	return NewChecker(testCatalog).Check(document)
}

func TestEveryFormResolvesAlike(t *testing.T) {
	const want = `{"calibration":{"unknownShare":0.01},"features":[{"method":"rms","use":"scale"}],"model":{"high":9,"low":1,"rate":0.001,"use":"net"},"seed":1,` +
		`"source":{"groups":[],"use":"disk"},"split":{"by":"recording","test":0.2,"validation":0.2},"task":{"use":"joint"},` +
		`"train":{"batch":256,"earlyStopping":false,"epochs":10,"patience":6,"shuffle":true},"windows":{"count":50000,"length":1024,"skipIdle":true}}`
	const asJSON = `{"source":{"use":"disk"},"task":{"use":"joint"},"model":{"use":"net"},"windows":{"count":50000.0},"features":[{"use":"scale"}]}`
	asCUE := minimal + "windows: count: *5e4 | int\nfeatures: [{use: \"scale\"}]\n"
	for name, text := range map[string]string{
		"a.cue":       asCUE,
		"package.cue": "package study\n" + asCUE,
		"windows.cue": "\ufeff" + strings.ReplaceAll(asCUE, "\n", "\r\n"),
		"a.yaml":      "source: {use: disk}\ntask:\n  use: joint\nmodel: {use: net, rate: 1e-3}\nwindows: {count: 5e4}\nfeatures:\n  - use: scale\n",
		"MAC.CUE":     strings.ReplaceAll("// A comment.\n"+asCUE, "\n", "\r"),
		"mac.yaml":    "source: {use: disk}\rtask: {use: joint}\rmodel: {use: net}\rwindows: {count: 50000}\rfeatures: [{use: scale}]\rtrain:\r",
		"a.json":      asJSON,
		"bom.json":    "\ufeff" + asJSON,
	} {
		s, err := check(t, name, text, nil, nil)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := Show(s.Resolved); got != want {
			t.Errorf("%s resolves to\n%s, want\n%s", name, got, want)
		}
	}
}

func TestFaultsNameTheLineTheFieldAndTheWayOut(t *testing.T) {
	for _, c := range []struct{ name, text, tag, set, want string }{
		{"a.cue", minimal + "trian: epochs: 2", "", "", `study/a.cue:4:1: trian: there is no such field; did you mean "train"?`},
		{"a.cue", minimal + "train: epoch: 2", "", "", `study/a.cue:4:8: train.epoch: there is no such field; did you mean "epochs"?`},
		{"a.cue", minimal + "model: rat: 2", "", "", `study/a.cue:4:8: model.rat: there is no such field; did you mean "rate"?`},
		{"a.cue", minimal + `source: groups: [{path: "a"}, {paht: "b"}]`, "", "", `study/a.cue:4:32: source.groups[1].paht: there is no such field; did you mean "path"?`},
		{"a.cue", minimal + `source: groups: [{rate: 1}]`, "", "", `study/a.cue:4:18: source.groups[0].path: this field is required; add it`},
		{"a.cue", minimal + `features: [{use: "scal"}]`, "", "", `study/a.cue:4:13: features[0].use: there is no feature named "scal"; did you mean "scale"?`},
		{"a.cue", minimal + `features: [{use: "scale", method: "minmax"}]`, "", "", `study/a.cue:4:27: features[0].method: "minmax" is not allowed; did you mean "min-max"?`},
		{"a.cue", minimal + `features: [{use: "scale", taps: [3, 4, -1]}]`, "", "", `study/a.cue:4:40: features[0].taps[2]: `},
		{"a.cue", minimal + `features: ["scale"]`, "", "", `study/a.cue:4:12: features[0]: "scale" is not allowed; write {use: "scale"}`},
		{"a.cue", minimal + "split: test: 20", "", "", `study/a.cue:4:8: split.test: 20 is not allowed; the field takes *0.2 | number & >0 & <1`},
		{"a.cue", minimal + "model: low: 10", "", "", `model._ok: conflicting values`},
		{"a.cue", minimal + "name: 2024", "", "", `name: 2024 is not allowed; put it in double quotes`},
		{"a.cue", minimal + `name: "../up"`, "", "", `study/a.cue:4:1: name: "../up" is not allowed`},
		{"a.cue", `source: use: "disk", task: use: "joint"`, "", "", `study/a.cue: model: this field is required; add it`},
		{"a.cue", minimal + "train: {", "", "", `study/a.cue:4:9: expected '}', found 'EOF'`},
		{"a.cue", minimal + "seed: 1\nseed: 2", "", "", `study/a.cue:4:7: seed: conflicting values`},
		{"a.cue", "import \"example.com/x\"\n" + minimal + "seed: x.y", "", "", `study/a.cue:1:8: import failed`},
		{"a.yaml", "source: {use: disk}\ntask: {use: joint}\nmodel:\n  use: net\n  rat: 1\n", "", "", `study/a.yaml:5:3: model.rat: there is no such field; did you mean "rate"?`},
		{"a.json", "{\"source\": {\"use\": \"disk\"},\n\"task\": {\"use\": \"jiont\"}}", "", "", `study/a.json:2:11: task.use: there is no task named "jiont"; did you mean "joint"?`},
		{"a.yaml", "source:\n\tuse: disk\n", "", "", `study/a.yaml:2: found character that cannot start any token`},
		{"a.txt", minimal, "", "", `study/a.txt: a spec's name ends in .cue, .yaml or .json`},
		{"a.cue", minimal, "", "train.epohcs=3", `--set train.epohcs=3: train.epohcs: there is no such field; did you mean "epochs"?`},
		{"a.cue", minimal, "", "trian.epochs=3", `--set trian.epochs=3: trian: there is no such field; did you mean "train"?`},
		{"a.cue", minimal + "features: []", "", "features[0].method=rms", `the list has 0 items`},
		{"a.cue", minimal, "", "epochs", `write it as PATH=VALUE`},
		{"a.cue", minimal + `_scale: *"demo" | "paper" @tag(scale)`, "scal=paper", "", `-t scal=paper: study/a.cue has no tag "scal"; did you mean "scale"?`},
		{"a.cue", minimal + `_scale: *"demo" | "paper" @tag(scale)`, "scale=papr", "", `-t scale=papr: "papr" is not allowed; did you mean "paper"?`},
	} {
		_, err := check(t, c.name, c.text, strings.Fields(c.tag), strings.Fields(c.set))
		if _, ok := errors.AsType[*Error](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func TestSetOverridesAndRemoves(t *testing.T) {
	s, err := check(t, "a.cue", minimal+"train: epochs: 100\nwindows: count: 9\nfeatures: [{use: \"scale\"}]", nil, []string{
		"train.epochs=3", "features.0.method=min-max", "windows.count=null", `split={holdOut: {day: 2}}`, "split.holdOut.protocol=4G",
	})
	if err != nil {
		t.Fatal(err)
	}
	if s.Train.Epochs != 3 || s.Windows.Count != 0 || string(s.Features[0].Config) != `{"method":"min-max"}` || s.Split.HoldOut.String() != "day=2, protocol=4G" {
		t.Errorf("got %s", Show(s.Resolved))
	}
}

func TestPathsStartWhereTheyWereWritten(t *testing.T) {
	s, err := check(t, "a.cue", minimal+`
_data: string @tag(data)
source: path: _data
source: groups: [{path: "data/own"}, {path: "\(_data)/lte"}, {path: "x"}, {path: "/absolute"}]
`, []string{"data=data"}, []string{"source.groups[2].path=typed"})
	if err != nil {
		t.Fatal(err)
	}
	working, _ := os.Getwd()
	want := `{"groups":[{"path":"./study/data/own"},{"path":"./data/lte"},{"path":"./typed"},{"path":"/absolute"}],"path":"./data"}`
	if got := strings.ReplaceAll(string(s.Source.Config), working, "."); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if portable := Show(s.Portable); strings.Contains(portable, "/") {
		t.Errorf("the portable spec has a path: %s", portable)
	}
}

func TestPaperListsTheSettingsThatDiffer(t *testing.T) {
	s, err := check(t, "a.cue", minimal+`published: "paper1-joint", train: epochs: 3, split: holdOut: day: "2"`, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	paper, err := s.Paper()
	if err != nil {
		t.Fatal(err)
	}
	deviations := strings.Join(paper.Deviations, "\n")
	for _, want := range []string{"train.epochs is 3 here, and 100 in", `split.holdOut is {"day":"2"} here, and not set in`} {
		if !strings.Contains(deviations, want) {
			t.Errorf("no %q in:\n%s", want, deviations)
		}
	}
	if strings.Contains(deviations, "train.batch") || paper.Classes["meb_4G"] != [3]float64{0.56, 0.40, 0.47} {
		t.Errorf("got %+v", paper)
	}
}
