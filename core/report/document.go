package report

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"path"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/core/figure"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/words"
)

//go:embed report.html
var pageTemplate string

// Document is a report, before it is written as files.
type Document struct {
	Title     string
	Simulated bool
	Sections  []Section
}

// Section is a part of a report. Its contents appear in the order of its fields.
type Section struct {
	Title string
	// Prefix starts the names of its tables' and figures' files.
	Prefix  string
	Text    []string
	Tables  []Table
	Figures []figure.Figure
	Code    string
	// Parts are folded away until they are clicked.
	Parts []Section
}

// each visits all sections and their parts.
func each(sections []Section, visit func(*Section)) {
	for i := range sections {
		visit(&sections[i])
		each(sections[i].Parts, visit)
	}
}

// Files gives the page, and its tables and figures in each of their formats, by their names in a folder.
// An error names the figures that could not be drawn. The other files come all the same.
func (d Document) Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	var figures []figure.Figure
	each(d.Sections, func(s *Section) {
		for _, table := range s.Tables {
			if name := path.Join("tables", s.Prefix+table.Name); table.Name != "" {
				files[name+".csv"], files[name+".md"], files[name+".tex"] = table.CSV(), table.shown().Markdown(), table.shown().LaTeX()
			}
		}
		for _, f := range s.Figures {
			f.Name = path.Join("figures", s.Prefix+f.Name)
			figures = append(figures, f)
		}
	})
	failed := draw(figures, files)
	page, err := d.page(files)
	if err == nil {
		files[store.ReportFile] = page
	}
	return files, errors.Join(failed, err)
}

// draw adds figures to files, on all cores.
func draw(figures []figure.Figure, files map[string][]byte) error {
	var group errgroup.Group
	var mutex sync.Mutex
	group.SetLimit(runtime.GOMAXPROCS(0))
	failures := make([]error, len(figures))
	for i, f := range figures {
		group.Go(func() error {
			svg, err := f.SVG()
			var pdf []byte
			if err == nil {
				pdf, err = f.PDF()
			}
			mutex.Lock()
			defer mutex.Unlock()
			if failures[i] = err; err == nil {
				files[f.Name+".svg"], files[f.Name+".pdf"] = svg, pdf
			}
			return nil
		})
	}
	_ = group.Wait() // Each keeps its own failure.
	return errors.Join(failures...)
}

// page is report.html. It holds the drawn figures, and refers to nothing outside itself.
func (d Document) page(files map[string][]byte) ([]byte, error) {
	page, err := template.New("").Funcs(template.FuncMap{
		"shown":     func(t Table) Table { return t.shown().printable() },
		"printable": words.Printable,
		"cells": func(t Table, row []string) (cells []cell) {
			for i, text := range row {
				cells = append(cells, cell{Text: text, Number: i >= t.Text})
			}
			return cells
		},
		"svg": func(name string) template.HTML {
			drawn := files["figures/"+name+".svg"]
			return template.HTML(drawn[max(0, bytes.Index(drawn, []byte("<svg"))):]) // Its writer has escaped all text.
		},
	}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = page.Execute(&text, d)
	return text.Bytes(), err
}

type cell struct {
	Text   string
	Number bool
}

// shown cuts a long table down to what is for reading.
func (t Table) shown() Table {
	if t.Shown == 0 || len(t.Rows) <= t.Shown {
		return t
	}
	t.Notes = append(slices.Clip(t.Notes), fmt.Sprintf("These are the first %d of %s. The CSV file has them all.", t.Shown, words.Count(len(t.Rows), "row")))
	t.Rows = t.Rows[:t.Shown]
	return t
}
