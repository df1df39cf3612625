package execute

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/core/calibrate"
	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// predictBatch is the least batch for prediction. A window's scores do not depend on its batch.
const predictBatch = 256

// Predict labels a source's recordings with the model of one run in dir, over all their windows.
// A recording that does not suit the model is an [sdk.ConfigError], found before any is scored.
func (r *Runner) Predict(ctx context.Context, dir string, run int, source spec.Plugin, eachWindow bool) (*results.Prediction, error) {
	model, err := r.openTrained(ctx, dir, run)
	if err != nil {
		return nil, err
	}
	samples, err := r.openSamples(ctx, source, 0)
	if err != nil {
		return nil, err
	}
	defer samples.Close()
	pipeline, err := r.buildTrained(ctx, model)
	if err != nil {
		return nil, err
	}
	defer pipeline.Release()
	bursts := slices.Repeat([][]activity.Burst{{{End: math.MaxInt64}}}, len(samples.Recordings))
	if model.spec.Windows.SkipIdle {
		if bursts, err = r.burstsOf(ctx, samples); err != nil {
			return nil, err
		}
	}
	cut, total := make([]*dataset.Data, len(samples.Recordings)), 0
	for i, recording := range samples.Recordings {
		if cut[i], err = dataset.Whole(samples.Recordings, i, model.Window[0], model.SampleRatesHz, bursts[i]); err == nil {
			err = fitStreams(ctx, pipeline, model, cut[i].Shape)
		}
		if blame, ok := errors.AsType[*sdk.ConfigError](err); ok {
			return nil, sdk.ConfigErrorf("", "%s: %s", recording.Where(), blame.Message)
		} else if err != nil {
			return nil, err
		}
		faults, err := samplefile.Verify(ctx, recording)
		if err != nil {
			return nil, err
		}
		for _, fault := range faults {
			r.Progress.Printf("%s: %s.", recording.Where(), fault)
		}
		total += len(cut[i].Windows(dataset.Test))
	}
	if err := pipeline.Network.Load(ctx, model.weights); err != nil {
		return nil, err
	}

	task := r.Progress.Start("predicting", int64(total))
	defer task.End()
	prediction := &results.Prediction{Run: run, Place: model.place, Model: model.spec.Model.Name, Simulated: model.Simulated, Classes: model.Classes}
	for i, data := range cut {
		if err := fitStreams(ctx, pipeline, model, data.Shape); err != nil {
			return nil, err
		}
		pass := train.Pass{Data: data, Samples: samples, Windows: data.Windows(dataset.Test), Phase: sdk.PhasePredict}
		predicted, err := vote(ctx, pipeline, pass, int32(i), model, eachWindow, task)
		if err != nil {
			return nil, err
		}
		prediction.Recordings = append(prediction.Recordings, predicted)
	}
	return prediction, nil
}

// buildTrained starts a model's features and network, for prediction. The weights are not yet loaded.
func (r *Runner) buildTrained(ctx context.Context, model *trained) (*train.Pipeline, error) {
	model.spec.Train.Batch = max(model.spec.Train.Batch, predictBatch)
	pipeline, err := train.Build(ctx, r.Host, model.spec, model.Window, sdk.Head{Classes: model.Classes}, model.Views)
	if err != nil {
		return nil, err
	}
	if err := useCalibration(pipeline, model.Model); err != nil {
		pipeline.Release()
		return nil, err
	}
	return pipeline, nil
}

func useCalibration(pipeline *train.Pipeline, model results.Model) error {
	if !model.Calibration.Fits(len(model.Classes), pipeline.Network.Embedding) {
		return fmt.Errorf("the calibration in %s is not of its network; copy it again, or run the study again", store.ModelFile)
	}
	pipeline.Calibration = model.Calibration
	return nil
}

// fitStreams readies the features for windows that may have other streams than those trained on.
func fitStreams(ctx context.Context, pipeline *train.Pipeline, model *trained, window sdk.Shape) error {
	fits, err := pipeline.Refit(ctx, model.spec, window)
	if err == nil && !fits {
		return sdk.ConfigErrorf("", "it has %s, and the model was trained on %d; give a recording with as many, or with those that its multi-stream step keeps (for a raw file, add --streams)",
			words.Count(window[2], "stream"), model.Window[2])
	}
	return err
}

// vote averages the class probabilities of one recording's windows.
func vote(ctx context.Context, pipeline *train.Pipeline, pass train.Pass, index int32, model *trained, eachWindow bool, task *progress.Task) (results.Predicted, error) {
	recording := pass.Data.Recordings[index]
	predicted := results.Predicted{Path: recording.Where(), IdleWindows: pass.Data.Idle, Simulated: model.Simulated || recording.Simulated}
	if rateHz := pass.Data.WindowRate(index); rateHz != recording.SampleRateHz {
		predicted.ResampledToHz = rateHz
	}
	answers := calibrate.Answers(model.Classes)
	answer := func(v train.Vote) results.Answer {
		if v.Windows == 0 {
			return results.Answer{Class: sdk.Unknown}
		}
		class, confidence := v.Winner()
		return results.Answer{Class: answers[class], Confidence: confidence}
	}
	all, one := train.NewVote(len(answers)), train.NewVote(len(answers))
	err := pipeline.Judge(ctx, pass, func(logits []float32, _ float64, _ int32) {
		one.Cast(logits)
		all.Add(one)
		if eachWindow {
			predicted.Each = append(predicted.Each, results.WindowAnswer{Start: pass.Windows[predicted.Windows].Offset, Answer: answer(one)})
		}
		predicted.Windows++
		task.Add(1)
	})
	if errors.Is(err, train.ErrDiverged) {
		err = fmt.Errorf("%s: the model's scores are NaN or infinite; check the file's format", recording.Where())
	}
	pass.Samples.Unmap(int(index))
	predicted.Answer = answer(all)
	return predicted, err
}
