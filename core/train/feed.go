package train

import (
	"context"
	"slices"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// slots is the number of batches in flight: one with the model, and the next being made.
const slots = 2

// Pass is one trip through some windows of a data set.
type Pass struct {
	Data    *dataset.Data
	Samples *dataset.Samples
	Windows []dataset.Window
	Phase   sdk.Phase
	Epoch   int
	// Seed names the rows' random draws.
	Seed uint64
}

// slot holds one batch on its way to the model.
type slot struct {
	// forms holds the buffer that the reader fills, then the one for each stage. Only the last is the slot's own.
	forms   []host.Buffer[float32]
	rows    host.Buffer[sdk.Row]
	targets host.Buffer[int32]

	batch host.Batch
	err   error
}

// feed calls use with each batch of a pass, in order, and makes the next batch meanwhile.
func (p *Pipeline) feed(ctx context.Context, pass Pass, use func(host.Batch, host.Buffer[int32]) error) error {
	scope := p.host.NewScope()
	defer scope.Free()
	reader := pass.Data.NewReader(pass.Samples, scope, p.batch)
	free, ready := p.newSlots(scope, slots), make(chan *slot, slots)
	if err := scope.Err(); err != nil {
		return err
	}
	go func() {
		defer close(ready)
		for windows := range slices.Chunk(pass.Windows, p.batch) {
			s, ok := <-free
			if !ok {
				return
			}
			s.err = p.fill(ctx, s, reader, pass, windows)
			if ready <- s; s.err != nil {
				return
			}
		}
	}()
	defer func() {
		// The buffers are freed only when no plugin is at work on them.
		close(free)
		for range ready { //nolint:revive // Draining is the point.
		}
	}()
	for s := range ready {
		if s.err != nil {
			return s.err
		}
		if err := use(s.batch, s.targets.First(len(s.batch.Rows.Values))); err != nil {
			return err
		}
		free <- s
	}
	return nil
}

func (p *Pipeline) newSlots(scope *host.Scope, count int) chan *slot {
	var shared []host.Buffer[float32]
	shape := p.window
	for _, st := range p.stages {
		shared, shape = append(shared, host.Alloc[float32](scope, p.batch*shape.Size())), st.output
	}
	free := make(chan *slot, count)
	for range count {
		free <- &slot{
			forms:   append(slices.Clip(shared), host.Alloc[float32](scope, p.batch*shape.Size())),
			rows:    host.Alloc[sdk.Row](scope, p.batch),
			targets: host.Alloc[int32](scope, p.batch),
		}
	}
	return free
}

func (p *Pipeline) fill(ctx context.Context, s *slot, reader *dataset.Reader, pass Pass, windows []dataset.Window) error {
	for i, w := range windows {
		s.targets.Values[i] = w.Class
	}
	p.begin(s, len(windows), pass.Phase, pass.Epoch)
	if err := reader.Read(ctx, windows, random.Seed(pass.Seed, string(pass.Phase), pass.Epoch), s.batch.Rows.Values, s.batch.Data); err != nil {
		return err
	}
	return p.applyStages(ctx, s)
}

// begin points a slot's batch at its first stage.
func (p *Pipeline) begin(s *slot, windows int, phase sdk.Phase, epoch int) {
	s.batch = host.Batch{Data: s.forms[0].First(windows * p.window.Size()), Shape: p.window, Rows: s.rows.First(windows), Phase: phase, Epoch: epoch}
}
