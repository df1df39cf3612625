package execute

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/slurm"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk"
)

// Plan is a study that its plugins have accepted.
type Plan struct {
	*Runner
	Options
	// Name is the study's.
	Name string

	document *spec.Document
	jobs     int
	points   []*point
	corpora  map[string]*corpus
	datasets []*data
	// cache is set by ReadData.
	cache *store.Cache
	// loaded holds the hash that each file had when a plugin first loaded it.
	loaded sync.Map
}

// Options come from the command line.
type Options struct {
	// Out is the output folder. The default is results/<name>.
	Out string
	// Jobs is how many models may train at once.
	Jobs int
	// Granted lists permissions, such as "transmit".
	Granted []string
	// Slurm, if set, sends the training to a cluster.
	Slurm *slurm.Settings
	// recordings replaces the folder in Out that holds a radio's recordings.
	recordings string
	// checksOnly says that the output is for a comparison: it goes unannounced, and misses no expectation.
	checksOnly bool
}

// point is one point and repeat of a sweep: its search if it has one, its main run, and its controls.
type point struct {
	spec   *spec.Spec
	search *searchPlan
	// runs holds the main run, then the controls. Under a search their specs stand in for the winner's.
	runs []*run
}

// run is one model to train and score.
type run struct {
	place results.Place
	// changes turn the point's main run into this one.
	changes []spec.Change
	spec    *spec.Spec
	data    *data
	outline outline
	tests   []furtherTest
}

// furtherTest is a data set, other than its own, that a run is scored on.
type furtherTest struct {
	*data
	settings spec.Tree
}

// Plan checks all that can be checked without reading samples or touching a radio.
func (r *Runner) Plan(ctx context.Context, document *spec.Document, options Options) (*Plan, error) {
	points, err := r.Checker.Points(document)
	if err != nil {
		return nil, err
	}
	first, jobs := points[0].Spec, max(1, options.Jobs)
	options.Out = cmp.Or(options.Out, filepath.Join("results", first.StudyName()))
	if r.Host.Recordings, err = filepath.Abs(cmp.Or(options.recordings, filepath.Join(options.Out, recordingsFolder))); err != nil {
		return nil, err
	}
	if controls, _ := first.Controls(); len(points) == 1 && first.Search == nil && len(controls) == 0 {
		jobs = 1
	}
	if jobs > 1 && options.Slurm == nil {
		r.Host.Threads = max(1, runtime.GOMAXPROCS(0)/jobs)
	}
	p := &Plan{Runner: r, Options: options, document: document, Name: first.StudyName(), jobs: jobs, corpora: map[string]*corpus{}}
	for _, at := range points {
		planned, err := p.planPoint(ctx, at)
		if err != nil {
			return nil, err
		}
		p.points = append(p.points, planned)
	}
	return p, p.checkExpectations()
}

func (p *Plan) planPoint(ctx context.Context, at spec.Point) (*point, error) {
	controls, err := at.Spec.Controls()
	if err != nil {
		return nil, err
	}
	planned, main := &point{spec: at.Spec}, at.Spec
	if at.Spec.Search != nil {
		if planned.search, main, err = p.planSearch(ctx, at.Spec); err != nil {
			return nil, err
		}
	}
	for _, variant := range append([]spec.Variant{{}}, controls...) {
		r := &run{place: results.Place{Point: at.Settings, Repeat: at.Repeat, Control: variant.Name}, changes: variant.Changes(), spec: main}
		if len(r.changes) > 0 {
			if r.spec, err = p.Checker.CheckWith(main.Document, r.changes...); err != nil {
				return nil, err
			}
		}
		if r.data, err = p.dataOf(ctx, r.spec); err != nil {
			return nil, err
		}
		if r.outline, err = p.outlineOf(ctx, r.spec, r.data); err != nil {
			return nil, err
		}
		if r.tests, err = p.planTests(ctx, r); err != nil {
			return nil, err
		}
		planned.runs = append(planned.runs, r)
	}
	return planned, nil
}

func (p *Plan) planTests(ctx context.Context, r *run) ([]furtherTest, error) {
	variants, err := r.spec.Tests()
	if err != nil {
		return nil, err
	}
	var tests []furtherTest
	var settings []spec.Tree
	for _, variant := range variants {
		s, err := p.Checker.CheckWith(r.spec.Document, variant.Changes()...)
		if err != nil {
			return nil, err
		}
		further, err := p.furtherOf(ctx, s, r.data)
		if err != nil {
			return nil, err
		}
		test := furtherTest{data: further, settings: variant.Settings(s)}
		tests, settings = append(tests, test), append(settings, test.settings)
	}
	spec.Distinguish(settings)
	return tests, nil
}

// outline is a spec's pipeline as its plugins describe it.
type outline struct {
	sdk.Description
	// stages lead from the window, through the feature steps, to the network's last layer.
	stages []results.Layer
}

// outlineOf builds a spec's features and model, to see that they fit.
func (p *Plan) outlineOf(ctx context.Context, s *spec.Spec, d *data) (outline, error) {
	pipeline, err := train.Build(ctx, p.Host, s, d.Shape, d.Head, d.Views)
	if err != nil {
		return outline{}, err
	}
	defer pipeline.Release()
	o := outline{Description: pipeline.Network.Description, stages: []results.Layer{{Name: "window", Output: d.Shape}}}
	o.stages = append(o.stages, pipeline.Stages()...)
	for _, layer := range o.Layers {
		o.stages = append(o.stages, results.Layer{Name: layer.Name, Output: layer.Output, Parameters: layer.Parameters})
	}
	return o, nil
}

// ReadData reads the recordings, and refuses bad samples and copies that would leak into a test set.
// A second call does nothing.
func (p *Plan) ReadData(ctx context.Context) (err error) {
	if p.cache != nil {
		return nil
	}
	if p.cache, err = store.OpenCache(); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(p.corpora)) {
		if p.corpora[key].Pending {
			return p.corpora[key].spec.Blame("source", sdk.ConfigErrorf("", "its recordings are not made yet, so there are no samples to read; `rf-exp run` makes them"))
		}
		if err := p.identify(ctx, p.corpora[key]); err != nil {
			return err
		}
	}
	for _, d := range p.datasets {
		if err := d.checkCopies(); err != nil {
			return err
		}
		if err := p.skipIdle(ctx, d); err != nil {
			return err
		}
	}
	return nil
}
