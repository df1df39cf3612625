package execute

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/slurm"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk"
)

// order is one task for a cluster's node. With no Key its runs are only checked.
type order struct {
	Cache string
	// Key is that of the one run's checkpoint. Budget is the epochs to train it for, or 0 to finish and test it.
	Key    string
	Budget int
	Runs   []orderedRun
}

// orderedRun holds a run's resolved spec and those of its further test sets.
type orderedRun struct {
	Specs []spec.Tree
	// Data holds the digest of each spec's recordings, and Plugins the run's, as the runner sees them.
	Data    []string
	Plugins []results.Plugin
	// Site is how the node must compute, if that is settled.
	Site     host.Site
	SiteName string
}

// reply is a node's answer.
type reply struct {
	Node string
	// Unfit says why the node cannot give the runner's numbers.
	Unfit string
	Sites map[string]host.Site
}

var errOtherKey = errors.New("its plugins, their libraries or its device differ from the study's")

func (x *session) ordered(s *spec.Spec, r *run) orderedRun {
	o := orderedRun{Specs: []spec.Tree{s.OneRun()}, SiteName: siteName(s)}
	if x.remote != nil {
		o.Site = x.remote.sites[o.SiteName]
	}
	if r != nil {
		o.Data = []string{r.data.corpus.digest}
		for _, test := range r.tests {
			o.Specs, o.Data = append(o.Specs, test.spec.OneRun()), append(o.Data, test.corpus.digest)
		}
	}
	return o
}

// Work carries out the order in a file, on a cluster's node.
func (r *Runner) Work(ctx context.Context, file string) error {
	var o order
	if err := store.ReadJSON(file, &o); err != nil {
		return err
	}
	answer := reply{Node: os.Getenv("SLURMD_NODENAME"), Sites: map[string]host.Site{}}
	p, err := r.accept(ctx, file, o, answer.Sites)
	if err == nil && o.Key != "" {
		if err = p.carryOut(ctx, o); !errors.Is(err, errOtherKey) {
			return err
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if err != nil {
		answer.Unfit = err.Error()
	}
	return errors.Join(err, store.WriteFile(file+slurm.ReplyEnding, store.JSON(answer)))
}

// accept plans an order's runs, checks that this machine sees what the runner saw, and notes its sites.
func (r *Runner) accept(ctx context.Context, file string, o order, sites map[string]host.Site) (*Plan, error) {
	if _, err := os.Stat(o.Cache); err != nil {
		return nil, fmt.Errorf("it does not see the cache (%w); set RF_EXP_CACHE to a folder that the nodes share", err)
	}
	if err := errors.Join(os.Setenv(store.CacheVariable, o.Cache), os.Unsetenv(planOnlyVariable)); err != nil {
		return nil, err
	}
	// Plugins read this as they start. The built-in models share one path, whose name is one word.
	for _, ordered := range o.Runs {
		if path := ordered.Site.KernelPath; path != "" && !strings.Contains(path, " ") {
			if err := os.Setenv(sdk.KernelVariable, path); err != nil {
				return nil, err
			}
		}
	}
	p := &Plan{Runner: r, jobs: 1, corpora: map[string]*corpus{}}
	for _, ordered := range o.Runs {
		planned, err := p.planOrdered(ctx, file, ordered.Specs)
		if err != nil {
			return nil, err
		}
		p.points = append(p.points, &point{spec: planned.spec, runs: []*run{planned}})
	}
	if err := p.ReadData(ctx); err != nil {
		return nil, err
	}
	for i, ordered := range o.Runs {
		if err := p.compare(ctx, p.points[i].runs[0], ordered, sites); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *Plan) planOrdered(ctx context.Context, file string, trees []spec.Tree) (*run, error) {
	r := &run{}
	for i, tree := range trees {
		document, err := spec.FromTree(file, tree)
		if err != nil {
			return nil, err
		}
		s, err := p.Checker.Check(document)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			r.spec = s
			r.data, err = p.dataOf(ctx, s)
		} else {
			r.tests = append(r.tests, furtherTest{})
			r.tests[i-1].data, err = p.furtherOf(ctx, s, r.data)
		}
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// compare holds a planned run against the runner's description of it.
func (p *Plan) compare(ctx context.Context, r *run, ordered orderedRun, sites map[string]host.Site) error {
	for i, want := range ordered.Data {
		d := r.data
		if i > 0 {
			d = r.tests[i-1].data
		}
		if d.corpus.digest != want {
			return fmt.Errorf("it sees other recordings than the runner does for the source %s", spec.Show(d.spec.Resolved["source"]))
		}
	}
	plugins, site, err := p.pluginsAndSite(ctx, r.spec, r.data)
	if err != nil {
		return err
	}
	for i, want := range ordered.Plugins {
		if store.Digest(plugins[i]) != store.Digest(want) {
			return fmt.Errorf("its %s %q has another program, other files or other libraries than the runner's", want.Kind, want.Name)
		}
	}
	if want := ordered.Site; want.KernelPath != "" && (site.KernelPath != want.KernelPath || site.Device != want.Device) {
		return fmt.Errorf("it computes on %q, and the study on %q", site.KernelPath+site.Device, want.KernelPath+want.Device)
	}
	sites[ordered.SiteName] = site
	return nil
}

// pluginsAndSite builds a spec's pipeline, and describes its plugins and its site apart.
func (p *Plan) pluginsAndSite(ctx context.Context, s *spec.Spec, d *data) ([]results.Plugin, host.Site, error) {
	pipeline, err := train.Build(ctx, p.Host, s, d.Shape, d.Head, d.Views)
	if err != nil {
		return nil, host.Site{}, err
	}
	defer pipeline.Release()
	plugins, err := p.identifyPlugins(ctx, s, d, pipeline)
	for i := range plugins {
		plugins[i] = plugins[i].Portable()
		plugins[i].Device = ""
	}
	return plugins, pipeline.Network.Site(), err
}

// carryOut brings the checkpoint of the plan's one run as far as an order asks.
func (p *Plan) carryOut(ctx context.Context, o order) (err error) {
	x, r := p.newSession(1), p.points[0].runs[0]
	defer x.task.End()
	if x.demanded = o.Key; o.Budget == 0 {
		_, err = x.runOne(ctx, r, r.spec)
		return err
	}
	return x.withTrainer(ctx, r.spec, r.data, func(t *train.Trainer) error {
		_, err := x.fit(ctx, t, o.Budget, r.data.trainingWindows(r.spec.Train.Epochs), func(epoch int, record results.Epoch, _ float64) {
			x.Progress.Printf("epoch %d/%d, loss %.4f", epoch, o.Budget, record.TrainLoss)
		})
		return err
	})
}
