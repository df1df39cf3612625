package results

import (
	"path/filepath"
	"slices"
	"time"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk"
)

// Provenance is provenance.json: where, when and from what the results were made.
type Provenance struct {
	Format   int       `json:"format"`
	Started  time.Time `json:"started"`
	Finished time.Time `json:"finished"`
	SpecFile string    `json:"spec_file"`
	// Spec is the resolved spec, with absolute paths, at the first point of any sweep.
	Spec  spec.Tree `json:"spec"`
	Study Study     `json:"study"`
	Build Build     `json:"build"`
	// Data lists the recordings behind each data_sha256 of the results.
	Data map[string][]Recording `json:"data"`
	// Runs are in the order of the results' runs.
	Runs []RunProvenance `json:"runs"`
	// Searches are in the order of the results' searches.
	Searches []SearchProvenance `json:"searches,omitempty"`
}

// Build describes the runner's program.
type Build struct {
	Version  string `json:"version"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	// Modules holds the version of each library.
	Modules map[string]string `json:"modules"`
}

// Recording identifies one recording. One that its source serves has no path and no hash.
type Recording struct {
	Name   string `json:"name"`
	Path   string `json:"path,omitempty"`
	SHA256 string `json:"sha256,omitempty"`
	// Files lists its sidecars, and any further files of samples.
	Files   []File     `json:"files,omitempty"`
	Samples int64      `json:"samples"`
	Labels  sdk.Labels `json:"labels"`
}

// RunProvenance tells how one run was computed.
type RunProvenance struct {
	// Spec is the run's resolved spec, with absolute paths.
	Spec       spec.Tree `json:"spec"`
	KernelPath string    `json:"kernel_path"`
	Plugins    []Plugin  `json:"plugins"`
	// CachedEpochs counts the epochs that an earlier command had trained.
	CachedEpochs int `json:"cached_epochs"`
	// TrainSeconds and TrainWindows cover the training passes of all epochs, features included.
	TrainSeconds float64 `json:"train_seconds"`
	TrainWindows int     `json:"train_windows"`
	// EpochSeconds holds the time of each epoch, with its validation.
	EpochSeconds []float64 `json:"epoch_seconds"`
}

// SearchProvenance holds a search's times in this command.
type SearchProvenance struct {
	Seconds float64 `json:"seconds"`
	// EpochSeconds is the part of its jobs' time that went into training and validation.
	EpochSeconds float64 `json:"epoch_seconds"`
}

// Plugin identifies one plugin process.
type Plugin struct {
	Kind          sdk.Kind `json:"kind"`
	Name          string   `json:"name"`
	ProgramSHA256 string   `json:"program_sha256"`
	Threads       int      `json:"threads"`
	// Files lists what it loaded besides its program, Versions its libraries, and Device any accelerator.
	Files    []File            `json:"files,omitempty"`
	Versions map[string]string `json:"versions,omitempty"`
	Device   string            `json:"device,omitempty"`
}

// File identifies a file that a plugin loaded.
type File struct {
	Path   string `json:"path"`
	SHA256 string `json:"sha256"`
}

// Portable leaves out what may differ between two machines that give the same numbers.
func (p Plugin) Portable() Plugin {
	p.Threads, p.Files = 0, slices.Clone(p.Files)
	for i := range p.Files {
		p.Files[i].Path = filepath.Base(p.Files[i].Path)
	}
	return p
}
