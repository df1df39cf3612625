package reference

import (
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/encoding/jsonschema"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
)

func withNet(t *testing.T) *Reference {
	t.Helper()
	r, err := New([]host.Entry{{Kind: sdk.KindModel, Name: "net", Summary: "A net", Schema: `
#Config: {
	// A <b> | c.
	mode: *"fast" | "exact"
	if mode == "exact" {
		digits: *3 | int & >=1
	}
	layers: [...#Layer]
}
#Layer: units!: int & <=64`}})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestThePageHasEachField(t *testing.T) {
	page := string(withNet(t).Markdown())
	for _, want := range []string{
		"| `windows.length` | integer, ≥ 1, ≤ 16777216 | `1024` | Samples in each window. |",
		"| `mode` | `\"fast\"` or `\"exact\"` | `\"fast\"` | A &lt;b> \\| c. |",
		"| `digits` if `mode == \"exact\"` | integer, ≥ 1 | `3` |",
		"| `layers[].units` | integer, ≤ 64 | required |",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %s in:\n%s", want, page)
		}
	}
}

func TestTheEditorsSchemasTellGoodSpecsFromBad(t *testing.T) {
	r, context := withNet(t), cuecontext.New()
	text, err := r.CUE()
	if err != nil {
		t.Fatal(err)
	}
	extracted, err := jsonschema.Extract(context.CompileBytes(r.JSONSchema()), &jsonschema.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for fields, good := range map[string]bool{
		`model: use: "net"`: true,
		`model: {use: "net", mode: "exact", digits: 2, layers: [{units: 64}]}`:  true,
		`model: {use: "./mine", any: 1}`:                                        true,
		`model: use: "net", features: [{join: [[], [{use: "c"}]]}, {use: "c"}]`: true,
		`model: use: "net", train: epchs: 2`:                                    false,
		`seed: 2`:                                                               false,
		`model: use: "net", sede: 2`:                                            false,
		`model: use: "net", train: epochs: 0`:                                   false,
		`model: {use: "net", mdoe: "fast"}`:                                     false,
		`model: {use: "net", mode: "slow"}`:                                     false,
		`model: {use: "net", layers: [{}]}`:                                     false,
		`model: {use: "net", layers: [{units: 65}]}`:                            false,
	} {
		spec := `source: use: "a", task: use: "b", ` + fields
		for name, value := range map[string]cue.Value{
			"CUE":  context.CompileString(string(text) + spec),
			"JSON": context.BuildFile(extracted).Unify(context.CompileString(spec)),
		} {
			if err := value.Validate(cue.Concrete(true)); (err == nil) != good {
				t.Errorf("the %s schema on %s: got %v", name, fields, err)
			}
		}
	}
}
