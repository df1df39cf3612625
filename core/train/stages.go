package train

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

// stage makes one of a batch's forms from earlier ones. Form 0 is the window, and stage i gives form i+1.
type stage struct {
	// step is nil for a join.
	step   *host.Step
	path   spec.Path
	from   []int
	output sdk.Shape
}

// Stages names each stage, with the shape that it gives.
func (p *Pipeline) Stages() (layers []results.Layer) {
	for _, s := range p.stages {
		name := "join"
		if s.step != nil {
			name = s.step.Entry().Name
		}
		layers = append(layers, results.Layer{Name: strings.Repeat("· ", len(s.path)/3) + name, Output: s.output})
	}
	return layers
}

// Steps lists the feature plugins, in the order of [spec.Spec.Plugins].
func (p *Pipeline) Steps() (steps []*host.Step) {
	for _, s := range p.stages {
		if s.step != nil {
			steps = append(steps, s.step)
		}
	}
	return steps
}

func (p *Pipeline) shapeOf(form int) sdk.Shape {
	if form == 0 {
		return p.window
	}
	return p.stages[form-1].output
}

// addChain adds the stages of the chain at path, which takes one form, and returns the form that it gives.
func (p *Pipeline) addChain(ctx context.Context, s *spec.Spec, path spec.Path, chain []spec.Step, form int) (int, error) {
	for i, entry := range chain {
		next := stage{path: path.Join(strconv.Itoa(i))}
		var shapes []sdk.Shape
		for k, inner := range entry.Join {
			end, err := p.addChain(ctx, s, next.path.Join("join", strconv.Itoa(k)), inner, form)
			if err != nil {
				return 0, err
			}
			next.from, shapes = append(next.from, end), append(shapes, p.shapeOf(end))
		}
		if entry.Join != nil {
			next.output = joined(shapes)
		} else if step, err := p.host.BuildStep(ctx, entry.Use, p.shapeOf(form)); err != nil {
			return 0, s.Blame(next.path.String(), err)
		} else {
			next.step, next.from, next.output = step, []int{form}, step.Output
		}
		p.stages, form = append(p.stages, next), len(p.stages)+1
		if err := checkBatch(p.batch, next.output); err != nil {
			return 0, s.Blame(next.path.String(), err)
		}
	}
	return form, nil
}

// joined is {first axis, all channels} if the shapes share their first axis, and else {1, all values}.
func joined(shapes []sdk.Shape) sdk.Shape {
	length, size := shapes[0][0], 0
	for _, shape := range shapes {
		if size += shape.Size(); shape[0] != length {
			length = 1
		}
	}
	return sdk.Shape{length, size / length}
}

// applyStages takes a slot's batch from its first form to its last. It checks what each step gives, since
// a ReLU or a pool may turn NaN into a plausible number.
func (p *Pipeline) applyStages(ctx context.Context, s *slot) (err error) {
	rows := len(s.batch.Rows.Values)
	for i, st := range p.stages {
		if st.step == nil {
			p.join(s, i, rows)
			continue
		}
		if s.batch, err = st.step.Apply(ctx, p.form(s, st.from[0], rows), s.forms[i+1]); err != nil {
			return err
		}
		if !dataset.Finite(s.batch.Data.Values) {
			return fmt.Errorf("%s, at %s, gave NaN or infinite values from finite input; mend it, or take it out of the spec", st.step.Entry(), st.path)
		}
	}
	s.batch = p.form(s, len(p.stages), rows)
	return nil
}

// form gives a slot's batch in one of its forms.
func (p *Pipeline) form(s *slot, form, rows int) host.Batch {
	batch := s.batch
	batch.Shape = p.shapeOf(form)
	batch.Data = s.forms[form].First(rows * batch.Shape.Size())
	return batch
}

func (p *Pipeline) join(s *slot, index, rows int) {
	st, out := p.stages[index], s.forms[index+1].Values
	length, channels := st.output[0], st.output[1]
	for _, form := range st.from {
		in, width := s.forms[form].Values, p.shapeOf(form).Size()/length
		for t := range rows * length {
			copy(out[t*channels:], in[t*width:][:width])
		}
		out = out[width:]
	}
}
