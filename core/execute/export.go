package execute

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk"
)

// Exports names the files to write. An empty name asks for none.
type Exports struct{ ONNX, NPZ string }

// Export writes the network of one run in dir, its data set, or both. It writes all or nothing, and
// replaces only earlier exports.
func (r *Runner) Export(ctx context.Context, dir string, run int, to Exports) error {
	model, err := r.openTrained(ctx, dir, run)
	if err != nil {
		return err
	}
	var files []*exportFile
	for _, file := range []*exportFile{
		{name: to.ONNX, flag: "--onnx", holds: "network", isExport: isONNXExport, write: func(file *os.File) error { return r.writeONNX(ctx, file, model) }},
		{name: to.NPZ, flag: "--npz", holds: "data set", isExport: isNPZExport, write: func(file *os.File) error { return r.writeNPZ(ctx, file, model, dir, run) }},
	} {
		if file.name == "" {
			continue
		}
		if err := file.open(dir, files); err != nil {
			return &spec.Error{Where: file.flag + " " + file.name, Message: err.Error()}
		}
		defer file.pending.Cleanup() //nolint:errcheck // The error that matters is the one that left it.
		files = append(files, file)
	}
	for _, file := range files {
		if err := file.write(file.pending.File); err != nil {
			return fmt.Errorf("%s was not written: %w", file.name, err)
		}
	}
	for _, file := range files {
		if err := file.pending.CloseAtomicallyReplace(); err != nil {
			return err
		}
		r.Progress.Printf("%s holds the %s of %s", file.name, file.holds, model.origin(dir, run))
	}
	return nil
}

// origin gives the form "paper-cnn, run 1 of results/joint (model.rate=0.01), on SIMULATED data".
func (t *trained) origin(dir string, run int) string {
	text := fmt.Sprintf("%s, run %d of %s", t.spec.Model.Name, run, dir)
	if place := t.place.String(); place != "" {
		text += " (" + place + ")"
	}
	if t.Simulated {
		text += ", on SIMULATED data"
	}
	return text
}

// exporterKey and exporterName mark a file as an export.
const exporterKey, exporterName = "exported_by", "rf-exp"

// exportMetadata says how to use a model elsewhere. All values but the exporter's name are JSON.
func (t *trained) exportMetadata() map[string]string {
	return map[string]string{
		exporterKey:       exporterName,
		"classes":         spec.Show(t.Classes),
		"temperature":     spec.Show(cmp.Or(t.Calibration.Temperature, 1)),
		"simulated":       strconv.FormatBool(t.Simulated),
		"window":          spec.Show(t.Window),
		"sample_rates_hz": spec.Show(t.SampleRatesHz),
		"features":        spec.Show(t.Spec["features"]),
		"model":           spec.Show(t.Spec["model"]),
	}
}

func (r *Runner) writeONNX(ctx context.Context, file *os.File, model *trained) error {
	pipeline, err := train.Build(ctx, r.Host, model.spec, model.Window, sdk.Head{Classes: model.Classes}, model.Views)
	if err != nil {
		return err
	}
	defer pipeline.Release()
	if err := pipeline.Network.Load(ctx, model.weights); err != nil {
		return err
	}
	return pipeline.Network.Export(ctx, file.Name(), model.exportMetadata())
}
