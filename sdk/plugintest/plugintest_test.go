package plugintest

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
)

// copier copies so many values of each window.
type copier int

func (c copier) Build(_ context.Context, req sdk.FeatureRequest) (sdk.Step, error) {
	return sdk.EachWindow(req.Input, func(_ sdk.Row, in, out []float32) { copy(out, in[:c]) }), nil
}

func plugin(name string, c copier) sdk.Plugin {
	return sdk.Plugin{Name: name, Schema: "#Config: n!: int", Feature: c}
}

var options = Options{Set: []string{"n=1"}, Input: sdk.Shape{4, 2, 1}}

func TestSoundPluginsPass(t *testing.T) {
	t.Run("two (in one) subtest", func(t *testing.T) {
		Run(t, plugin("first", 8), options)
		Run(t, plugin("second", 8), options)
	})
}

func TestAFaultyPluginFails(t *testing.T) {
	if os.Getenv("EXPECT_FAILURE") != "" {
		Run(t, plugin("half", 4), options)
		return
	}
	t.Setenv("EXPECT_FAILURE", "1")
	out, err := exec.Command(os.Args[0], "-test.run="+only(t)).CombinedOutput()
	if err == nil || !strings.Contains(string(out), `shapes: feature "half" left some of its windows unwritten`) {
		t.Errorf("got %v:\n%s", err, out)
	}
}
