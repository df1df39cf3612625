package execute

import (
	"context"
	"path/filepath"
	"strconv"
	"time"

	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/store"
)

// Run carries out a plan, stores its results in dir, and returns its tables as text.
func (r *Runner) Run(ctx context.Context, plan *Plan, dir string) (string, error) {
	started := time.Now().UTC()
	cache, err := r.ReadData(ctx, plan)
	if err != nil {
		return "", err
	}
	output, err := store.OpenOutput(dir)
	if err != nil {
		return "", err
	}
	o, err := r.runOne(ctx, cache, plan.Spec.Model.Name, plan.Spec, plan.data)
	if err != nil {
		return "", err
	}
	found := &results.Results{Format: results.Format, Spec: plan.Spec.Portable, Searches: []any{}, Runs: []results.Run{o.run}}
	tables := report.Join(report.Results(found))
	model := filepath.Join(store.ModelsFolder, strconv.Itoa(0))
	moved, err := output.Write(map[string]store.File{
		store.ResultsFile: store.JSONFile(found),
		store.TablesFile:  {Content: []byte(tables)},
		store.ProvenanceFile: store.JSONFile(results.Provenance{
			Format: results.Format, Started: started, Finished: time.Now().UTC(), SpecFile: plan.Spec.Document.File, Spec: plan.Spec.Resolved,
			Build: Build(), Data: map[string][]results.Recording{plan.data.digest: plan.data.provenance()}, Runs: []results.RunProvenance{o.provenance},
		}),
		filepath.Join(model, "model.json"): store.JSONFile(o.model),
		filepath.Join(model, "weights"):    {CopyOf: o.weights},
	})
	if moved != "" {
		r.Progress.Printf("%s held other results; they are now in %s", dir, moved)
	}
	if err == nil {
		r.Progress.Printf("Results are in %s", dir)
	}
	return tables, err
}
