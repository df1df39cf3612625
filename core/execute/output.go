package execute

import (
	"crypto/sha256"
	"fmt"
	"maps"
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
	report.Stored
	files map[string]store.File
}

// store writes what came of each point, and returns the tables.
func (p *Plan) store(output store.Output, started time.Time, outcomes []outcome) (string, error) {
	first := p.points[0].spec
	b := bundle{files: map[string]store.File{},
		Results: results.Results{Format: results.Format, Searches: []results.Search{}},
		Details: results.Details{Format: results.Format, TestSets: map[string]results.TestSet{}, Signals: map[string][]results.Signal{}},
		Provenance: results.Provenance{
			Format: results.Format, Started: started.UTC(), Finished: time.Now().UTC(), SpecFile: first.Document.File, Spec: first.Resolved,
			Study: p.study(), Build: Build(), Data: map[string][]results.Recording{},
		}}
	for _, c := range p.corpora {
		b.Provenance.Data[c.digest] = c.provenance()
	}
	for i, o := range outcomes {
		runs := p.points[i].runs
		if runs[0].place.Repeat == 0 {
			b.Results.Points = append(b.Results.Points, runs[0].place.Point)
		}
		if o.searched != nil {
			if err := b.addSearch(o.searched, p.Name); err != nil {
				return "", err
			}
		}
		for k, err := range o.failed {
			if err != nil {
				b.Results.Failures = append(b.Results.Failures, failure(runs[k].place, err))
			} else {
				b.addRun(o.scored[k])
			}
		}
	}
	b.Results.Expect(first.Expect)
	tables := report.Join(report.Results(&b.Results))
	b.files[store.TablesFile] = store.File{Content: []byte(tables)}
	b.files[store.ResultsFile], b.files[store.ProvenanceFile] = store.JSONFile(b.Results), store.JSONFile(b.Provenance)
	b.files[store.DetailsFile] = store.File{Content: []byte(spec.Show(b.Details) + "\n")}
	derived, err := b.Files()
	if err != nil {
		p.Progress.Printf("The report is incomplete, but the results are whole: %v", err)
	}
	maps.Copy(b.files, store.DerivedFiles(derived))
	moved, err := output.Write(b.files)
	if moved != "" {
		p.Progress.Printf("%s held other results; they are now in %s", output.Dir, moved)
	}
	if err != nil || p.checksOnly {
		return tables, err
	}
	p.Progress.Printf("Results are in %s", output.Dir)
	return tables, misses(b.Results.Expected)
}

func (b *bundle) addRun(o scored) {
	folder := store.ModelFolder(len(b.Results.Runs))
	model := store.JSONFile(o.model)
	b.files[filepath.Join(folder, store.ModelFile)], o.run.ModelSHA256 = model, fmt.Sprintf("%x", sha256.Sum256(model.Content))
	b.files[filepath.Join(folder, store.WeightsFile)] = store.File{CopyOf: o.weights}
	for name, file := range o.files {
		b.files[filepath.Join(folder, name)] = file
	}
	b.Results.Runs, b.Provenance.Runs = append(b.Results.Runs, o.run), append(b.Provenance.Runs, o.provenance)
	b.Details.Runs, b.Details.TestSets[o.details.TestSet] = append(b.Details.Runs, o.details.RunDetails), o.details.set
	if o.details.signals != nil {
		b.Details.Signals[o.run.DataSHA256] = o.details.signals
	}
}

func (b *bundle) addSearch(o *searched, study string) error {
	number := len(b.Results.Searches)
	b.Results.Searches, b.Provenance.Searches = append(b.Results.Searches, o.search), append(b.Provenance.Searches, o.provenance)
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
