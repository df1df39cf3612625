package execute

import (
	"context"
	"errors"
	"fmt"

	"rf-exp.example/rf-exp.git/core/calibrate"
	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/monitor"
	"rf-exp.example/rf-exp.git/core/policy"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// MonitorRequest asks for the model of one run in Dir to watch an input.
type MonitorRequest struct {
	Dir   string
	Run   int
	Input monitor.Input
	// Policy names a file, or is empty.
	Policy  string
	Printer *monitor.Printer
	monitor.Settings
}

// OpenFile returns the monitor's input for the one recording of a source.
func (r *Runner) OpenFile(ctx context.Context, source spec.Plugin, stated monitor.Stated) (monitor.Input, error) {
	samples, err := r.openSamples(ctx, source, 0)
	if err != nil {
		return nil, err
	}
	defer samples.Close()
	if count := len(samples.Recordings); count > 1 {
		return nil, sdk.ConfigErrorf("", "the path holds %s, and a monitor reads one; name its file", words.Count(count, "recording"))
	}
	return monitor.File(samples.Recordings[0], stated)
}

// Monitor reports transmissions until the input ends. An input that does not suit the model is an
// [sdk.ConfigError]. The model and the policy are checked before a radio is touched.
func (r *Runner) Monitor(ctx context.Context, req MonitorRequest) (err error) {
	model, err := r.openTrained(ctx, req.Dir, req.Run)
	if err != nil {
		return err
	}
	answers, labels := calibrate.Answers(model.Classes), model.answerLabels()
	req.Printer.Classes = answers
	m := monitor.Monitor{Input: req.Input, Output: req.Printer, Settings: req.Settings}
	if req.Policy != "" {
		known := policy.Known{Classes: labels}
		known.Time, known.Frequency = req.Input.Knows()
		if m.Policy, err = policy.Load(r.Checker, req.Policy, known); err != nil {
			return err
		}
	}
	// The plugins' processes start now and wait in the host, so that a radio need not wait for them.
	pipeline, err := r.buildTrained(ctx, model)
	if err != nil {
		return err
	}
	pipeline.Release()

	if m.Format, err = req.Input.Open(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, req.Input.Close()) }()
	cutter, err := dataset.NewCutter(sdk.Recording{Name: "the input", SampleRateHz: m.Format.SampleRateHz, Streams: m.Format.Streams}, model.Window[0], model.SampleRatesHz)
	if err != nil {
		return aboutInput(err)
	}
	m.Model = monitor.Model{
		Classes: answers, Labels: labels, Simulated: model.Simulated, Cutter: cutter, Batch: model.spec.Train.Batch,
		Start: func(ctx context.Context) (monitor.Scorer, error) { return r.startScorer(ctx, model, cutter.Shape) },
	}
	r.Progress.Printf("Monitoring %s with %s", describeInput(m.Format, cutter), describeModel(model, req))
	summary, err := m.Run(ctx)
	if summary.ReadS > 0 {
		req.Printer.Notice(summary.String())
	}
	return err
}

func (r *Runner) startScorer(ctx context.Context, model *trained, window sdk.Shape) (monitor.Scorer, error) {
	// In a week, another study may have taken the folder.
	if err := model.checkWeights(ctx); err != nil {
		return nil, err
	}
	pipeline, err := r.buildTrained(ctx, model)
	if err != nil {
		return nil, err
	}
	if err = aboutInput(fitStreams(ctx, pipeline, model, window)); err == nil {
		err = pipeline.Network.Load(ctx, model.weights)
	}
	if err != nil {
		pipeline.Release()
		return nil, err
	}
	return pipeline.NewScorer()
}

// aboutInput gives a complaint about a recording its subject.
func aboutInput(err error) error {
	if blame, ok := errors.AsType[*sdk.ConfigError](err); ok {
		return sdk.ConfigErrorf("", "the input: %s", blame.Message)
	}
	return err
}

func describeInput(format monitor.Format, cutter *dataset.Cutter) string {
	text := words.Rate(format.SampleRateHz)
	if format.Simulated {
		text = "SIMULATED data at " + text
	}
	if cutter.RateHz != format.SampleRateHz {
		text += ", resampled to " + words.Rate(cutter.RateHz) + ","
	}
	return text
}

func describeModel(model *trained, req MonitorRequest) string {
	text := fmt.Sprintf("%s, run %d of %s", model.spec.Model.Name, req.Run, req.Dir)
	if model.Simulated {
		text += ", trained on SIMULATED data"
	}
	return text
}
