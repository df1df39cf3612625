package train

import (
	"context"
	"slices"
	"sync"

	"rf-exp.example/rf-exp.git/core/dataset"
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
	tally, right, err := p.tally(ctx, passOver(data, samples, dataset.Test, seed))
	if err != nil {
		return Scored{}, err
	}
	set := data.TestSet()
	test := results.Test{Scores: tally.Scores(), Interval: set.Interval(right), ByLabel: set.ByLabel(right)}
	for _, view := range data.Views {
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

// Mapped holds maps, or else why the network gave none.
type Mapped struct {
	Maps    []results.Map
	Failure string
}

// Map lays out what the finished network makes of a sample of its own test windows. A network that
// loads and then fails to embed is no error, since its scores stand without the map.
func (t *Trainer) Map(ctx context.Context) (Mapped, error) {
	if t.State.Mapped.Maps != nil || t.State.Mapped.Failure != "" {
		return t.State.Mapped, nil
	}
	if err := t.load(ctx, t.Standing().Kept); err != nil {
		return Mapped{}, err
	}
	mapped, err := t.Pipeline.layOut(ctx, t.data, t.spec.TrainSeed())
	if ctx.Err() != nil {
		return Mapped{}, context.Cause(ctx)
	}
	if t.State.Mapped.Maps = mapped; err != nil {
		t.State.Mapped.Failure = err.Error()
	}
	return t.State.Mapped, t.commit()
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
