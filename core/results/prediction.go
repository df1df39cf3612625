package results

// Prediction is the output of `predict --json`.
type Prediction struct {
	// Run is the index of the run whose model was used, and Place its place in the study.
	Run int `json:"run"`
	Place
	Model string `json:"model"`
	// Simulated says that the model was trained on simulated data.
	Simulated  bool        `json:"simulated"`
	Classes    []string    `json:"classes"`
	Recordings []Predicted `json:"recordings"`
}

// Predicted is the answer for one recording.
type Predicted struct {
	Path string `json:"path"`
	Answer
	// Windows counts those that voted, and IdleWindows those that were left out.
	Windows     int `json:"windows"`
	IdleWindows int `json:"idle_windows"`
	// Simulated says that the recording, or the model's training data, was simulated.
	Simulated bool `json:"simulated"`
	// ResampledToHz is 0 if the recording was read at its own rate.
	ResampledToHz float64 `json:"resampled_to_hz,omitempty"`
	// Each holds each window's answer, if that was asked for.
	Each []WindowAnswer `json:"each_window,omitempty"`
}

// Answer is the likeliest class, and its probability: for a recording, the mean over its windows.
type Answer struct {
	Class      string  `json:"class"`
	Confidence float64 `json:"confidence"`
}

// WindowAnswer is the answer for the window that starts at a sample of the recording.
type WindowAnswer struct {
	Start int64 `json:"start"`
	Answer
}
