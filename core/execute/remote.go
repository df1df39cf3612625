package execute

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/slurm"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
)

// A study on a cluster keeps its one scheduler. The runner tries each piece of work as it would alone, but
// with networks that refuse to compute. What the shared cache lacks goes to a node as an [order], and the
// runner then tries again.

// planOnlyVariable tells the runner's own plugins that they will not compute, and so need no GPU.
const planOnlyVariable = "RF_EXP_PLAN_ONLY"

// remote is the cluster that a session trains on.
type remote struct {
	*slurm.Cluster
	// sites holds, by [siteName], how the nodes compute. It stays the same for the whole study.
	sites map[string]host.Site
	// queue has room for one token for each task that may be in flight.
	queue chan struct{}
}

// siteName is the same for the runs that compute alike.
func siteName(s *spec.Spec) string {
	return spec.Show([]any{s.Model.Name, spec.Path{"model", "device"}.In(s.Portable)})
}

// unfinished says that a checkpoint lacks what was asked of it.
type unfinished struct {
	key    string
	epochs int
}

func (unfinished) Error() string { return host.ErrElsewhere.Error() }

// mostIdleTries is how often a job may end without a further epoch before its work counts as failed.
const mostIdleTries = 3

// anywhere calls try, which works on the trainer of s. Whenever that is unfinished, a node trains s up
// to a budget of epochs or, if r is set, carries out that run.
func (x *session) anywhere(ctx context.Context, s *spec.Spec, budget int, r *run, try func() error) error {
	var ended slurm.Ended
	for idle, epochs := 0, 0; ; idle++ {
		err := try()
		missing, ok := errors.AsType[unfinished](err)
		if !ok {
			return err
		}
		if missing.epochs > epochs {
			idle, epochs = 0, missing.epochs
		}
		if idle == mostIdleTries {
			return fmt.Errorf("%d Slurm jobs in turn ended before they finished an epoch or the test; if they ran out of time or memory, give them more%s", idle, lastWords(ended.Log))
		}
		o := order{Cache: x.cache.Dir(), Key: missing.key, Budget: budget, Runs: []orderedRun{x.ordered(s, r)}}
		if ended, _, err = x.remote.send(ctx, x.Progress.Printf, missing.key, o); err != nil {
			return err
		}
	}
}

// mostUnfitNodes is how many nodes one order may find unfit.
const mostUnfitNodes = 8

// send has an order carried out by a node that is fit for it.
func (r *remote) send(ctx context.Context, say func(string, ...any), id string, o order) (slurm.Ended, reply, error) {
	r.queue <- struct{}{} // On cancellation each holder soon gives its token back.
	defer func() { <-r.queue }()
	var refusals []error
	for range mostUnfitNodes {
		var answer reply
		ended, err := r.Run(ctx, id, o)
		if err != nil {
			return ended, answer, errors.Join(append(refusals, err)...)
		}
		if _ = store.ReadJSON(ended.Reply, &answer); answer.Unfit == "" { // A job that was cut short leaves no reply.
			return ended, answer, nil
		}
		refusals = append(refusals, fmt.Errorf("node %s cannot do this study's work: %s", answer.Node, answer.Unfit))
		say("Slurm: leaving out node %s: %s", answer.Node, answer.Unfit)
		r.Exclude(answer.Node)
	}
	return slurm.Ended{}, reply{}, errors.Join(refusals...)
}

// lastWords gives the end of a job's log as the end of an error message.
func lastWords(log string) string {
	text, err := os.ReadFile(log)
	if err != nil {
		return fmt.Sprintf(". There is no %s; the output folder must be one that the nodes share", log)
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return fmt.Sprintf(". The end of %s:\n    %s", log, strings.Join(lines[max(0, len(lines)-12):], "\n    "))
}
