package results

// Audit tells what a model could learn in place of its task.
type Audit struct {
	Recordings Sharing `json:"recordings"`
	// Labels are sorted by name.
	Labels    []Sharing  `json:"labels"`
	Giveaways []Giveaway `json:"giveaways,omitempty"`
	Loops     Loops      `json:"loops"`
}

// Sharing counts the recordings, or the values of a label, that each set has windows of.
type Sharing struct {
	Label      string `json:"label,omitempty"`
	Train      int    `json:"train"`
	Validation int    `json:"validation"`
	Test       int    `json:"test"`
	// Shared counts those in both training and test, and Which names the first of them.
	Shared int    `json:"shared"`
	Which  string `json:"which,omitempty"`
}

// Giveaway is a property of recordings that alone predicts the class.
type Giveaway struct {
	// Name is such as "the sample rate" or `the label "day"`.
	Name string `json:"name"`
	// Accuracy is the test accuracy of answering with the class that is commonest in training for each value.
	Accuracy float64 `json:"accuracy"`
}

// Loops tells which recordings send one waveform round and round.
type Loops struct {
	Checked int `json:"checked"`
	Found   int `json:"found"`
	// First holds the first few that were found.
	First []Loop `json:"first,omitempty"`
}

// Loop is one such recording.
type Loop struct {
	Recording     string `json:"recording"`
	PeriodSamples int    `json:"period_samples"`
}
