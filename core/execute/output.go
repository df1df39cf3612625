package execute

import (
	"fmt"
	"path/filepath"
	"strconv"
	"time"

	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
)

// bundle gathers the files of an output folder.
type bundle struct {
	results    results.Results
	provenance results.Provenance
	files      map[string]store.File
}

// store writes what came of each point, and returns the tables.
func (p *Plan) store(output store.Output, started time.Time, outcomes []outcome) (string, error) {
	first := p.points[0].spec
	b := bundle{
		results: results.Results{Format: results.Format, Searches: []results.Search{}},
		provenance: results.Provenance{
			Format: results.Format, Started: started.UTC(), Finished: time.Now().UTC(), SpecFile: first.Document.File, Spec: first.Resolved,
			Build: Build(), Data: map[string][]results.Recording{},
		},
		files: map[string]store.File{},
	}
	for _, c := range p.corpora {
		b.provenance.Data[c.digest] = c.provenance()
	}
	for i, o := range outcomes {
		runs := p.points[i].runs
		if runs[0].place.Repeat == 0 {
			b.results.Points = append(b.results.Points, runs[0].place.Point)
		}
		if o.searched != nil {
			if err := b.addSearch(o.searched, p.Name); err != nil {
				return "", err
			}
		}
		for k, err := range o.failed {
			if err != nil {
				b.results.Failures = append(b.results.Failures, failure(runs[k].place, err))
			} else {
				b.addRun(o.scored[k])
			}
		}
	}
	tables := report.Join(report.Results(&b.results))
	b.files[store.TablesFile] = store.File{Content: []byte(tables)}
	b.files[store.ResultsFile], b.files[store.ProvenanceFile] = store.JSONFile(b.results), store.JSONFile(b.provenance)
	moved, err := output.Write(b.files)
	if moved != "" {
		p.Progress.Printf("%s held other results; they are now in %s", output.Dir, moved)
	}
	if err == nil {
		p.Progress.Printf("Results are in %s", output.Dir)
	}
	return tables, err
}

func (b *bundle) addRun(o scored) {
	folder := store.ModelFolder(len(b.results.Runs))
	b.files[filepath.Join(folder, store.ModelFile)] = store.JSONFile(o.model)
	b.files[filepath.Join(folder, store.WeightsFile)] = store.File{CopyOf: o.weights}
	for name, file := range o.files {
		b.files[filepath.Join(folder, name)] = file
	}
	b.results.Runs, b.provenance.Runs = append(b.results.Runs, o.run), append(b.provenance.Runs, o.provenance)
}

func (b *bundle) addSearch(o *searched, study string) error {
	number := len(b.results.Searches)
	b.results.Searches, b.provenance.Searches = append(b.results.Searches, o.search), append(b.provenance.Searches, o.provenance)
	folder := store.SearchFolder(number)
	b.files[filepath.Join(folder, store.TrialsFile)] = store.File{Content: []byte(report.Trials(o.search).String())}
	if o.winner == nil {
		return nil
	}
	text, err := o.winner.CUE(study+"-winner-"+strconv.Itoa(number), winnerComment(o.search))
	b.files[filepath.Join(folder, store.WinnerFile)] = store.File{Content: text}
	return err
}

func winnerComment(s results.Search) string {
	comment := fmt.Sprintf("The winner of a search: trial %d of %d", *s.Winner, len(s.Trials))
	if s.Simulated {
		comment += ", on SIMULATED data"
	}
	if place := s.Place.String(); place != "" {
		comment += ", at " + spec.Show(place)
	}
	return comment + "."
}
