package execute

import (
	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// predictShare is the time to predict a window over the time to train on it.
	predictShare = 1.0 / 3
	// secondsPerValue is about the wall time to read one value of a window and compute its features.
	secondsPerValue = 3e-9
)

// seconds guesses the time to train a network for some epochs, with their validation.
func (d *data) seconds(network sdk.Description, epochs int) float64 {
	return float64(epochs) * (d.passSeconds(dataset.Train, network.SecondsPerWindow) + d.passSeconds(dataset.Validation, network.SecondsPerWindow*predictShare))
}

func (d *data) passSeconds(part dataset.Part, perWindow float64) float64 {
	return float64(d.Count(part)) * (perWindow + secondsPerValue*float64(d.Shape.Size()))
}

// Outline tells what the plan will do, and guesses at its cost.
func (p *Plan) Outline() report.Outline {
	first := p.points[0].runs[0]
	o := report.Outline{
		Model: first.spec.Model.Name, Place: first.place, Split: first.data.Split, Simulated: first.data.Simulated(), Recordings: len(first.data.Recordings),
		Classes: first.data.Head.Classes, Windows: first.data.windowCounts(), Notes: first.data.Notes, Stages: first.outline.stages, Drawn: p.points[0].search != nil,
	}
	for _, at := range p.points {
		if s := at.search; s != nil {
			o.Searches++
			o.Trials, o.Evaluations, o.Epochs = o.Trials+s.schedule.Trials(), o.Evaluations+s.schedule.Evaluations(), o.Epochs+s.schedule.Epochs()
			o.Seconds += s.data.seconds(s.typical, s.schedule.Epochs())
			// Only a first rung's weights lie on disk all at once, and only those of the searches under way.
			o.PassingBytes = max(o.PassingBytes, s.typical.SavedBytes*int64(s.schedule[0][0].Trials*min(p.jobs, len(p.points))))
		}
		for i, r := range at.runs {
			network := r.outline.Description
			if at.search != nil && r.spec.Model.Name == at.runs[0].spec.Model.Name {
				network = at.search.typical
			}
			if o.Runs++; i > 0 || at.search == nil {
				o.Epochs += r.spec.Train.Epochs
				o.Seconds += r.data.seconds(network, r.spec.Train.Epochs)
			}
			o.Seconds += float64(1+len(r.tests)) * r.data.passSeconds(dataset.Test, network.SecondsPerWindow*predictShare)
			o.Bytes += 2 * network.SavedBytes // in the cache, and in the output folder
			o.Unknown = o.Unknown || network.SecondsPerWindow == 0
		}
	}
	return o
}

// trainingWindows is the number of windows that the plan trains on, if nothing is cached or stops early.
func (p *Plan) trainingWindows() int64 {
	var total int64
	for _, at := range p.points {
		if at.search != nil {
			total += at.search.data.trainingWindows(at.search.schedule.Epochs())
		}
		for _, r := range at.runs {
			total += r.data.trainingWindows(r.spec.Train.Epochs)
		}
	}
	return total
}

func (d *data) trainingWindows(epochs int) int64 {
	return int64(epochs) * int64(d.Count(dataset.Train))
}
