package host

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"rf-exp.example/rf-exp.git/internal/faulty"
	"rf-exp.example/rf-exp.git/sdk"
)

// TestMain lets the test binary play a plugin, and a runner that is about to be killed.
func TestMain(m *testing.M) {
	faulty.ServeIfAsked()
	switch os.Args[len(os.Args)-1] {
	case "as-plugin":
		sdk.Serve(sdk.Plugin{Name: "scripted", Feature: scripted{}})
	case "as-runner":
		h, _ := New(testCatalog())
		step, _ := h.BuildStep(context.Background(), Use{Name: "scripted"}, sdk.Shape{1})
		fmt.Println(step.command.Process.Pid)
		time.Sleep(time.Minute)
	default:
		os.Exit(m.Run())
	}
}

// scripted adds each row's offset to its window, unless its configuration names a fault.
type scripted struct{}

func (scripted) Build(_ context.Context, req sdk.FeatureRequest) (sdk.Step, error) {
	switch string(req.Config) {
	case "refuse":
		return sdk.Step{}, fmt.Errorf("wrapped: %w", sdk.ConfigErrorf("taps[2]", "too long"))
	case "fail":
		return sdk.Step{}, errors.New("no licence")
	case "exit":
		fmt.Println(strings.Repeat("chatter\n", 2000) + "last words")
		os.Exit(3)
	case "panic":
		panic("out of cheese")
	case "hang":
		time.Sleep(time.Hour)
	}
	return sdk.EachWindow(req.Input, func(row sdk.Row, in, out []float32) {
		for i, v := range in {
			out[i] = v + float32(row.Offset)
		}
	}), nil
}

func testCatalog() *Catalog {
	program, _ := os.Executable()
	return NewCatalog(context.Background(), []Entry{
		{Kind: sdk.KindFeature, Name: "scripted", Program: program, Args: []string{"as-plugin"}},
		{Kind: sdk.KindFeature, Name: "impostor", Program: "/bin/sh", Args: []string{"-c", "echo missing library >&2"}},
	})
}

func newHost(t *testing.T) *Host {
	h, err := New(testCatalog())
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestBatchesTravelInSharedMemory(t *testing.T) {
	h := newHost(t)
	defer h.Close()
	step, err := h.BuildStep(t.Context(), Use{Name: "scripted"}, sdk.Shape{2})
	if err != nil {
		t.Fatal(err)
	}
	scope := h.NewScope()
	batch := Batch{Data: Alloc[float32](scope, 4), Shape: sdk.Shape{2}, Rows: Alloc[sdk.Row](scope, 2)}
	copy(batch.Data.Values, []float32{1, 2, 3, 4})
	copy(batch.Rows.Values, []sdk.Row{{Offset: 10}, {Offset: 20}})
	mapped, err := step.Apply(t.Context(), batch, Alloc[float32](scope, 100_000))
	if err != nil || !slices.Equal(mapped.Data.Values, []float32{11, 12, 23, 24}) {
		t.Errorf("got %v, %v", mapped.Data.Values, err)
	}
}

func TestFailuresNameThePlugin(t *testing.T) {
	h := newHost(t)
	defer h.Close()
	for fault, wants := range map[string][]string{
		"refuse":   {"taps[2]: too long"},
		"fail":     {`feature "scripted": no licence`},
		"exit":     {`feature "scripted" died (exit status 3)`, "last words"},
		"panic":    {`feature "scripted" died (exit status 2)`, "panic: out of cheese"},
		"impostor": {`feature "impostor" did not start`, "missing library"},
	} {
		use := Use{Name: "scripted", Config: sdk.Config(fault)}
		if fault == "impostor" {
			use.Name = fault
		}
		_, err := h.BuildStep(t.Context(), use, sdk.Shape{1})
		_, blamesSpec := errors.AsType[*sdk.ConfigError](err)
		for _, want := range wants {
			if err == nil || !strings.Contains(err.Error(), want) || blamesSpec != (fault == "refuse") {
				t.Errorf("%s: got %v, want %q", fault, err, want)
			}
		}
	}
}

func TestCloseEndsEvenAHungPlugin(t *testing.T) {
	h := newHost(t)
	idle, err := h.BuildStep(t.Context(), Use{Name: "scripted"}, sdk.Shape{1})
	if err != nil {
		t.Fatal(err)
	}
	idle.Release()
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(100*time.Millisecond, cancel)
	if _, err := h.BuildStep(ctx, Use{Name: "scripted", Config: sdk.Config("hang")}, sdk.Shape{1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
	if err := h.Close(); err != nil || len(h.all) != 1 {
		t.Errorf("got %v, with %d processes; want the idle one used again", err, len(h.all))
	}
	faulty.AwaitEnd(t, idle.command.Process.Pid)
}

func TestPluginsFollowAKilledRunner(t *testing.T) {
	temporary := t.TempDir()
	runner := exec.Command(testCatalog().builtIn[0].Program, "as-runner")
	runner.Env = append(os.Environ(), "TMPDIR="+temporary)
	out, _ := runner.StdoutPipe()
	if err := runner.Start(); err != nil {
		t.Fatal(err)
	}
	var plugin int
	_, err := fmt.Fscan(bufio.NewReader(out), &plugin)
	_ = runner.Process.Kill()
	if _ = runner.Wait(); err != nil {
		t.Fatal(err)
	}
	faulty.AwaitEnd(t, plugin)
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
