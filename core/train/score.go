package train

import (
	"context"
	"slices"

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

// Mapped holds a map, or else why the network gave none.
type Mapped struct {
	Map     *results.Map
	Failure string
}

// Map lays out what the finished network makes of a sample of its own test windows. A network that
// loads and then fails to embed is no error, since its scores stand without the map.
func (t *Trainer) Map(ctx context.Context) (Mapped, error) {
	if t.State.Mapped != (Mapped{}) {
		return t.State.Mapped, nil
	}
	if err := t.load(ctx, t.Standing().Kept); err != nil {
		return Mapped{}, err
	}
	mapped, err := t.Pipeline.layOut(ctx, t.data, t.spec.TrainSeed())
	if ctx.Err() != nil {
		return Mapped{}, context.Cause(ctx)
	}
	if t.State.Mapped.Map = mapped; err != nil {
		t.State.Mapped.Failure = err.Error()
	}
	return t.State.Mapped, t.commit()
}

func (p *Pipeline) layOut(ctx context.Context, data *dataset.Data, seed uint64) (*results.Map, error) {
	samples, err := data.Open(ctx, p.host)
	if err != nil {
		return nil, err
	}
	defer samples.Close()
	pass := passOver(data, samples, dataset.Test, seed)
	pass.Windows = pass.Windows[:min(mappedWindows, len(pass.Windows))] // Their order is a seeded shuffle.
	mapped := &results.Map{Of: "embeddings"}
	var vectors [][]float32
	err = p.embed(ctx, pass, p.Network.Embedding, func(logits, embedding []float32, target int32) {
		if len(embedding) == 0 {
			mapped.Of, embedding = "scores", logits
		}
		vectors, mapped.Classes = append(vectors, slices.Clone(embedding)), append(mapped.Classes, target)
	})
	if err != nil {
		return nil, err
	}
	mapped.Points = tsne.Layout(vectors, seed)
	return mapped, nil
}
