package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/results"
)

// mostParts is how many runs, searches or data sets get a part of their own.
const mostParts = 60

// Files gives the report, the figures and the tables, by their names in an output folder. They show no
// absolute path. An error names what could not be made; the rest comes all the same.
func (s *Stored) Files() (files map[string][]byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			files, err = nil, fmt.Errorf("making the report: %v", cause)
		}
	}()
	return s.document().Files()
}

func (s *Stored) document() Document {
	study := newStudy(&s.Results)
	name, _ := s.Results.Runs[0].Spec["name"].(string)
	file := filepath.Base(cmp.Or(s.Provenance.SpecFile, "study"))
	d := Document{Title: cmp.Or(name, strings.TrimSuffix(file, filepath.Ext(file))), Simulated: study.simulated || study.testsSimulated()}
	top := Section{Title: "Results", Tables: study.scoreTables(), Figures: append(study.figures(), timeFigures(s.timedRuns())...)}
	if study.single() {
		tables, figures := s.runExtras(0)
		top.Figures = append(figures, top.Figures...)
		d.Sections = []Section{top, {Title: "By label and recording", Tables: tables}}
	} else {
		d.Sections = []Section{top, s.runsSection()}
	}
	if len(s.Results.Searches) > 0 {
		searches := s.searchesSection()
		searches.Tables = study.searchTables()
		d.Sections = append(d.Sections, searches)
	}
	d.Sections = append(d.Sections, s.dataSection(), s.specSection(), s.provenanceSection())
	return d
}

// parted gives a section a part for each of some indices, or for mostParts of them and all that are kept.
func parted(title string, all []int, kept func(int) bool, part func(int) Section) Section {
	section, shown := Section{Title: title}, Spread(all, mostParts)
	for _, i := range all {
		if slices.Contains(shown, i) || kept(i) {
			section.Parts = append(section.Parts, part(i))
		}
	}
	if len(section.Parts) < len(all) {
		section.Text = []string{fmt.Sprintf("%d of %d are shown here. results.json has them all.", len(section.Parts), len(all))}
	}
	return section
}

func never(int) bool { return false }

func (s *Stored) runsSection() Section {
	mapped := func(i int) bool { return s.Details.Runs[i].Maps != nil }
	return parted("Runs", indices(len(s.Results.Runs)), mapped, func(i int) Section {
		run := s.Results.Runs[i]
		tables, figures := s.runExtras(i)
		return Section{
			Title:  fmt.Sprintf("Run %d: %s, accuracy %s", i, runName(run), score(run.Test.Accuracy)),
			Prefix: fmt.Sprintf("run-%d-", i), Tables: append(runTables(run), tables...), Figures: figures,
		}
	})
}

// runName gives the form "baseline-cnn (source.snrDB=10)".
func runName(run results.Run) string {
	if place := run.Place.String(); place != "" {
		return run.Model + " (" + place + ")"
	}
	return run.Model
}

func (s *Stored) searchesSection() Section {
	return parted("Searches", indices(len(s.Results.Searches)), never, func(i int) Section {
		search := s.Results.Searches[i]
		trials := Trials(search)
		trials.Shown = mostRecordingRows
		return Section{
			Title:  strings.TrimSuffix(fmt.Sprintf("Search %d: %s", i, search.Place), ": "),
			Prefix: fmt.Sprintf("search-%d-", i), Tables: []Table{trials}, Figures: searchFigures(search),
		}
	})
}
