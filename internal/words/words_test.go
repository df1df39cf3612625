package words

import "testing"

func TestSuggest(t *testing.T) {
	choices := []string{"batch", "epochs", "rate", "sampleRateHz", "by"}
	for name, want := range map[string]string{
		"epoch":        `did you mean "epochs"?`,
		"bacth":        `did you mean "batch"?`,
		"batchSize":    `did you mean "batch"?`,
		"SAMPLERATEHZ": `did you mean "sampleRateHz"?`,
		"sampleRate":   `did you mean "sampleRateHz"?`,
		"lr":           "choose from batch, epochs, rate, sampleRateHz, by",
	} {
		if got := Suggest(name, choices); got != want {
			t.Errorf("Suggest(%q) = %s, want %s", name, got, want)
		}
	}
}
