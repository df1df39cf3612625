package results

// Details is details.json: what figures and paired tests need, and is too long for results.json.
// It holds no time and no path.
type Details struct {
	Format int `json:"format"`
	// TestSets goes by a hash of the test windows' samples and classes.
	TestSets map[string]TestSet `json:"test_sets"`
	// Runs are in the order of the results' runs.
	Runs []RunDetails `json:"runs"`
	// Signals shows a recording of each class, by data_sha256, for the data of the runs that have a map.
	Signals map[string][]Signal `json:"signals"`
}

// TestSet lists the recordings that have test windows. Its slices go by recording.
type TestSet struct {
	Recordings []string `json:"recordings"`
	Windows    []int    `json:"windows"`
	// Units holds the index of the independent unit that each belongs to.
	Units []int `json:"units"`
}

// RunDetails belongs to one run.
type RunDetails struct {
	TestSet string `json:"test_set"`
	// Right counts the right answers for each recording of the test set.
	Right []int `json:"right"`
	// Maps are there for a few of a study's runs.
	Maps []Map `json:"maps,omitempty"`
}

// Map is the t-SNE of a sample of test windows.
type Map struct {
	// Of is "logits", or "embeddings" for the second map of a model that offers those.
	Of      string       `json:"of"`
	Points  [][2]float32 `json:"points"`
	Classes []int32      `json:"classes"`
}

// Signal shows a stretch of one recording's first stream.
type Signal struct {
	Class     string `json:"class,omitempty"`
	Recording string `json:"recording"`
	// SampleRateHz is 0 where unknown.
	SampleRateHz float64 `json:"sample_rate_hz"`
	Samples      int     `json:"samples"`
	// SpectrumDB is each bin's mean power, from minus half the rate up. The bins add up to the mean of I² + Q².
	SpectrumDB []float32 `json:"spectrum_db"`
	// Spectrogram holds the power by time and then by frequency, in SpectrogramStepDB below the greatest.
	Spectrogram [][]byte `json:"spectrogram"`
}

// SpectrogramStepDB is the unit of a spectrogram.
const SpectrogramStepDB = 0.5
