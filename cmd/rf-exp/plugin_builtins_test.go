package main

import "testing"

// checkFlags holds what `plugin check` needs for the built-ins that have a required field.
var checkFlags = map[string][]string{
	"files":  {"--set", `recordings=[{path: "data"}]`},
	"powder": {"--set", "path=data"},
	"usrp":   {"--set", "centerHz=1e9"},
	"label":  {"--set", "by=day"},
}

func TestEveryBuiltInConforms(t *testing.T) {
	t.Parallel()
	plugins, err := catalog(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range plugins.BuiltIn() {
		t.Run(entry.Name, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			if entry.Name == "files" || entry.Name == "powder" {
				w.writePowder("data", 100)
			}
			w.run(append([]string{"plugin", "check", string(entry.Kind), entry.Name, "--shape", "128,2,1"}, checkFlags[entry.Name]...)...)
		})
	}
}
