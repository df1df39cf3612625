package train

import (
	"context"
	"slices"
	"sync"

	"rf-exp.example/rf-exp.git/core/calibrate"
	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/metrics"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/tsne"
)

// mappedWindows is the size of a map's sample: enough to show a dozen classes, and a second's work.
const mappedWindows = 1000

// Scored is what a network made of a test set.
type Scored struct {
	Test results.Test
	// Right counts the right answers for each recording of the [dataset.TestSet].
	Right []int
}

// Score runs the network, as it stands, over a data set's test windows. The seed is the spec's for training.
func (p *Pipeline) Score(ctx context.Context, data *dataset.Data, seed uint64) (Scored, error) {
	samples, err := data.Open(ctx, p.host)
	if err != nil {
		return Scored{}, err
	}
	defer samples.Close()
	classes, views := data.TestClasses()
	tally, right := metrics.NewTally(classes), []bool{}
	var answers []answer
	var reliability metrics.Reliability
	err = p.Judge(ctx, passOver(data, samples, dataset.Test, seed), func(logits []float32, novelty float64, target int32) {
		a := newAnswer(logits, novelty)
		right, answers = append(right, tally.Add(logits[:len(classes)], target)), append(answers, a)
		if class, confidence := a.known.Winner(); int(target) < len(p.classes) {
			reliability.Add(confidence, class == int(target))
		}
	})
	if err != nil {
		return Scored{}, err
	}
	set := data.TestSet()
	test := results.Test{
		Scores: tally.Scores(), Interval: set.Interval(right), ByLabel: set.ByLabel(right),
		CalibrationError: reliability.Miscalibration(), OverTime: overTime(data, set.Sequences(), answers),
	}
	for _, view := range views {
		test.Views = append(test.Views, results.View{Name: view.Name, Scores: tally.View(view)})
	}
	return Scored{Test: test, Right: set.ByRecording(right)}, nil
}

// Test scores the finished network on a data set's test windows, which key identifies.
func (t *Trainer) Test(ctx context.Context, data *dataset.Data, key string) (Scored, error) {
	if scored, ok := t.State.Tests[key]; ok {
		return scored, nil
	}
	if err := t.load(ctx, t.Standing().Kept); err != nil {
		return Scored{}, err
	}
	if err := t.calibrate(ctx); err != nil {
		return Scored{}, err
	}
	scored, err := t.Pipeline.Score(ctx, data, t.spec.TrainSeed())
	if err != nil {
		return Scored{}, err
	}
	if t.State.Tests == nil {
		t.State.Tests = map[string]Scored{}
	}
	t.State.Tests[key] = scored
	return scored, t.commit()
}

// calibrate fits the calibration to validation windows, unless the checkpoint has it.
func (t *Trainer) calibrate(ctx context.Context) error {
	const mostWindows = 8192
	if t.State.Calibration == nil {
		samples, err := t.data.Open(ctx, t.Pipeline.host)
		if err != nil {
			return err
		}
		defer samples.Close()
		pass := passOver(t.data, samples, dataset.Validation, t.spec.TrainSeed())
		pass.Windows = pass.Windows[:min(mostWindows, len(pass.Windows))] // Their order is a seeded shuffle.
		share, width := t.spec.Calibration.UnknownShare, 0
		if share > 0 {
			width = t.Pipeline.Network.Embedding
		}
		var windows []calibrate.Window
		err = t.Pipeline.embed(ctx, pass, width, func(logits, embedding []float32, target int32) {
			windows = append(windows, calibrate.NewWindow(logits, embedding, target))
		})
		if err != nil {
			return err
		}
		t.State.Calibration = new(calibrate.Fit(windows, share))
	}
	t.Pipeline.Calibration = *t.State.Calibration
	return nil
}

// Maps lays out what the finished network makes of a sample of its own test windows.
func (t *Trainer) Maps(ctx context.Context) (_ []results.Map, err error) {
	if t.State.Maps != nil {
		return t.State.Maps, nil
	}
	if err := t.load(ctx, t.Standing().Kept); err != nil {
		return nil, err
	}
	if t.State.Maps, err = t.Pipeline.layOut(ctx, t.data, t.spec.TrainSeed()); err != nil {
		return nil, err
	}
	return t.State.Maps, t.commit()
}

func (p *Pipeline) layOut(ctx context.Context, data *dataset.Data, seed uint64) ([]results.Map, error) {
	samples, err := data.Open(ctx, p.host)
	if err != nil {
		return nil, err
	}
	defer samples.Close()
	pass := passOver(data, samples, dataset.Test, seed)
	pass.Windows = pass.Windows[:min(mappedWindows, len(pass.Windows))] // Their order is a seeded shuffle.
	var classes []int32
	var vectors [2][][]float32
	err = p.embed(ctx, pass, p.Network.Embedding, func(logits, embedding []float32, target int32) {
		vectors[0], vectors[1], classes = append(vectors[0], slices.Clone(logits)), append(vectors[1], slices.Clone(embedding)), append(classes, target)
	})
	if err != nil {
		return nil, err
	}
	maps := []results.Map{{Of: "logits", Classes: classes}}
	if p.Network.Embedding > 0 {
		maps = append(maps, results.Map{Of: "embeddings", Classes: classes})
	}
	var group sync.WaitGroup
	for i := range maps {
		group.Go(func() { maps[i].Points = tsne.Layout(vectors[i], seed) })
	}
	group.Wait()
	return maps, nil
}
