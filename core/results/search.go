package results

import "rf-exp.example/rf-exp.git/core/spec"

// Search is the record of one search. It holds nothing that came from test data.
type Search struct {
	Place
	Method    string `json:"method"`
	Split     string `json:"split"`
	Simulated bool   `json:"simulated"`
	// Winner is the number of the trial with the least validation loss, or nil if all diverged.
	Winner *int `json:"winner"`
	// Layers describes the winner, from its window to its last layer.
	Layers []Layer `json:"layers,omitempty"`
	Trials []Trial `json:"trials"`
}

// Layer is one stage of a pipeline.
type Layer struct {
	Name       string `json:"name"`
	Output     []int  `json:"output"`
	Parameters int    `json:"parameters"`
}

// Trial is one configuration of a search. Trials and brackets count from 0.
type Trial struct {
	Trial   int `json:"trial"`
	Bracket int `json:"bracket"`
	// Values holds the searched fields, by path.
	Values     spec.Tree `json:"values"`
	Parameters int       `json:"parameters"`
	// Redraws counts the draws before this one, which could not be built.
	Redraws int `json:"redraws"`
	// Rungs holds its standing at each rung that it reached.
	Rungs []Rung `json:"rungs"`
}

// Rung is a trial's standing within a budget of epochs.
type Rung struct {
	Budget int `json:"budget"`
	// Epochs falls short of the budget if the trial stopped early or diverged.
	Epochs int `json:"epochs"`
	// Validation is nil if it diverged.
	Validation *Validation `json:"validation"`
}

// Last is the trial's latest standing.
func (t Trial) Last() Rung { return t.Rungs[len(t.Rungs)-1] }
