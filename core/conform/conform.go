// Package conform is the conformance suite behind `rf-exp plugin check` and package plugintest.
// It starts a plugin as the runner does, and holds it to the contract that package sdk documents.
package conform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

// Options say what a plugin is tried with. The zero value suits one that needs no field.
type Options struct {
	// Set gives the plugin's fields, each as "path=value".
	Set []string
	// Input is the shape of the windows that a feature or a model gets.
	Input sdk.Shape
	// Labels holds the values of labels that a task's items have, besides the simulator's.
	Labels map[string][]string
	// Timeout is how long one check may take.
	Timeout time.Duration
}

// DefaultTimeout stands for a zero [Options.Timeout].
const DefaultTimeout = 2 * time.Minute

// DefaultInput stands for an empty [Options.Input]. It is that of a spec's default windows.
var DefaultInput = sdk.Shape{1024, 2, 1}

// Result is the outcome of one check.
type Result struct {
	Check string
	// Err is nil for a pass.
	Err error
}

// ErrNotRun is the outcome of a check that needs one which failed.
var ErrNotRun = errors.New("not run")

// kind is the part of the suite that differs between the kinds of plugin.
type kind struct {
	// exercise builds the plugin and calls it as a run would. It checks each answer's shape, and notes the answer.
	exercise func(*trial) error
	// build builds the plugin, and returns its usual call.
	build func(*trial) (call func(context.Context) error, err error)
	// These are nil where they do not apply.
	shortBatch, saveAndLoad func(*trial) error
}

var kinds = map[sdk.Kind]kind{sdk.KindSource: source, sdk.KindFeature: feature, sdk.KindModel: model, sdk.KindTask: task}

// suite is the checks of one plugin.
type suite struct {
	kind
	Options
	entry host.Entry
	use   host.Use
	// first is what the plugin answered in the check of its shapes.
	first record
}

type check struct {
	name string
	run  func(*trial) error
}

// Run gives the result of each check that applies to the plugin's kind. Its error is the context's, or a
// [spec.Error] in the options.
func Run(ctx context.Context, entry host.Entry, options Options) ([]Result, error) {
	if options.Timeout = cmp.Or(options.Timeout, DefaultTimeout); len(options.Input) == 0 {
		options.Input = DefaultInput
	}
	s := &suite{kind: kinds[entry.Kind], Options: options, entry: entry, use: host.Use{Name: entry.Name}}
	err := checkSchema(entry.Schema)
	if err == nil {
		if s.use.Config, err = spec.NewChecker(nil).Configure(entry, options.Set); err != nil {
			return nil, err
		}
	}
	results, sound := []Result{{"schema", err}}, err == nil
	for i, c := range s.checks() {
		result := Result{c.name, ErrNotRun}
		if sound {
			result.Err = s.try(ctx, 1, c.run)
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		results, sound = append(results, result), sound && (i > 0 || result.Err == nil)
	}
	return results, nil
}

// checks lists those that start the plugin. All need the first.
func (s *suite) checks() []check {
	return slices.DeleteFunc([]check{
		{"shapes", checkShapes},
		{"short batch", s.shortBatch},
		{"determinism", checkDeterminism},
		{"save and load", s.saveAndLoad},
		{"cancellation", checkCancellation},
		{"shutdown", checkShutdown},
	}, func(c check) bool { return c.run == nil })
}

func checkShapes(t *trial) error {
	err := t.exercise(t)
	t.first = t.record
	if _, refused := errors.AsType[*sdk.ConfigError](err); refused {
		return fmt.Errorf("it refuses what it was tried with: %w\nGive the check the fields, the input shape or the labels that it needs.", err) //nolint:revive,staticcheck // Two sentences.
	}
	return err
}

// otherThreads is a thread count that divides no batch.
const otherThreads = 3

func checkDeterminism(t *trial) error {
	var other, again record
	err := t.try(t.ctx, otherThreads, func(t *trial) error {
		if err := t.exercise(t); err != nil {
			return err
		}
		other, t.record = t.record, record{}
		err := t.exercise(t)
		again = t.record
		return err
	})
	if err != nil {
		return err
	}
	if what := t.first.differs(other); what != "" {
		if err := t.exercise(t); err != nil {
			return err
		}
		if what := t.first.differs(t.record); what != "" {
			return fmt.Errorf("two runs differ in %s; draw random numbers only from the seed that it is given, and depend on no clock or order of a map or set", what)
		}
		if t.first.kernelPath == other.kernelPath {
			return fmt.Errorf("runs on 1 and %d threads differ in %s; take sums in an order that does not depend on the number of threads", otherThreads, what)
		}
	}
	if what := other.differs(again); what != "" {
		return fmt.Errorf("a second build in one process differs from the first in %s; the runner uses processes again, so keep no state between builds", what)
	}
	return nil
}

// busyTime is how long a plugin is kept at work before the call under way is cancelled.
const busyTime = 100 * time.Millisecond

func checkCancellation(t *trial) error {
	call, err := t.build(t)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(t.ctx)
	defer cancel()
	defer time.AfterFunc(busyTime, cancel).Stop()
	for err == nil {
		err = call(ctx)
	}
	if !errors.Is(err, context.Canceled) {
		return err
	}
	if err := t.Dismiss(); err != nil {
		return fmt.Errorf("after a cancelled call: %w", err)
	}
	return nil
}

func checkShutdown(t *trial) error {
	ending := func(end func(*host.Host) error) func(*trial) error {
		return func(t *trial) error {
			if _, err := t.build(t); err != nil {
				return err
			}
			return end(t.Host)
		}
	}
	if err := ending((*host.Host).Dismiss)(t); err != nil {
		return err
	}
	return t.try(t.ctx, 1, ending((*host.Host).Abandon))
}
