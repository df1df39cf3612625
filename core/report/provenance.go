package report

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/format"

	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
)

// mostHashRows is how many recordings' hashes the page lists.
const mostHashRows = 200

func (s *Stored) specSection() Section {
	tree := s.Provenance.Spec
	if len(tree) == 0 {
		tree = s.Results.Runs[0].Spec
	}
	text := "With its defaults filled in, and only the last name of each path."
	if len(s.Results.Points) > 1 {
		text += " Swept fields have the values of the first point."
	}
	section := Section{Title: "Spec", Text: []string{text}}
	context := cuecontext.New()
	for _, field := range slices.Sorted(maps.Keys(tree)) {
		source, _ := format.Node(context.Encode(shareable(tree[field])).Syntax()) // Plain data always has a form.
		section.Code += fmt.Sprintf("%s: %s\n", field, source)
	}
	return section
}

// shareable cuts absolute paths down to their last name, and gives whole numbers as a spec has them.
func shareable(node any) any {
	switch value := node.(type) {
	case spec.Tree:
		tree := spec.Tree{}
		for name, child := range value {
			tree[name] = shareable(child)
		}
		return tree
	case []any:
		list := []any{}
		for _, item := range value {
			list = append(list, shareable(item))
		}
		return list
	case string:
		if filepath.IsAbs(value) || strings.HasPrefix(value, "~/") {
			return filepath.Base(value)
		}
	case float64:
		return spec.Number(value)
	}
	return node
}

func (s *Stored) provenanceSection() Section {
	p := s.Provenance
	facts := Table{Caption: "The program", Header: []string{"Item", "Value"}, Text: 2, Rows: [][]string{
		{"rf-exp", p.Build.Version}, {"Go", p.Build.Go}, {"Platform", p.Build.Platform},
	}}
	plugins := Table{Caption: "Plugins", Header: []string{"Kind", "Name", "Program's SHA-256", "Loaded"}, Text: 4}
	var paths []string
	seconds := 0.0
	for _, run := range p.Runs {
		paths, seconds = addNew(paths, run.KernelPath), seconds+run.TrainSeconds
		for _, plugin := range run.Plugins {
			if row := pluginRow(plugin); !slices.ContainsFunc(plugins.Rows, func(other []string) bool { return slices.Equal(other, row) }) {
				plugins.Rows = append(plugins.Rows, row)
			}
		}
	}
	facts.Rows = append(facts.Rows, []string{"Kernel path", strings.Join(paths, ", ")})
	if !p.Started.IsZero() {
		facts.Rows = append(facts.Rows, []string{"Started", p.Started.Format(time.RFC3339)}, []string{"Finished", p.Finished.Format(time.RFC3339)})
	}
	if seconds > 0 {
		facts.Rows = append(facts.Rows, []string{"Training of the scored models", fmt.Sprintf("%.1f s", seconds)})
	}
	modules := Table{Caption: "Go modules", Header: []string{"Module", "Version"}, Text: 2}
	for _, name := range slices.Sorted(maps.Keys(p.Build.Modules)) {
		modules.Rows = append(modules.Rows, []string{name, p.Build.Modules[name]})
	}
	return Section{Title: "Provenance", Tables: []Table{facts, plugins}, Parts: []Section{
		{Title: "Recordings", Tables: []Table{s.hashTable()}}, {Title: "Libraries", Tables: []Table{modules}},
	}}
}

func pluginRow(plugin results.Plugin) []string {
	var loaded []string
	for _, name := range slices.Sorted(maps.Keys(plugin.Versions)) {
		loaded = append(loaded, name+" "+plugin.Versions[name])
	}
	for _, file := range plugin.Portable().Files {
		loaded = append(loaded, fmt.Sprintf("%s (%.12s)", file.Path, file.SHA256))
	}
	if plugin.Device != "" {
		loaded = append(loaded, "on "+plugin.Device)
	}
	return []string{string(plugin.Kind), filepath.Base(plugin.Name), fmt.Sprintf("%.12s", plugin.ProgramSHA256), strings.Join(loaded, ", ")}
}

func (s *Stored) hashTable() Table {
	table, total := Table{Caption: "Recordings", Header: []string{"Data", "Recording", "Labels", "SHA-256", "Samples"}, Text: 4}, 0
	for _, digest := range slices.Sorted(maps.Keys(s.Provenance.Data)) {
		recordings := s.Provenance.Data[digest]
		for _, r := range recordings[:min(len(recordings), mostHashRows-len(table.Rows))] {
			table.Rows = append(table.Rows, []string{fmt.Sprintf("%.12s", digest), r.Name, r.Labels.String(), fmt.Sprintf("%.12s", cmp.Or(r.SHA256, "no file")), comma(r.Samples)})
		}
		total += len(recordings)
	}
	table.Notes = []string{fmt.Sprintf("%d of %d are shown. provenance.json has them all, with the whole of each hash.", len(table.Rows), total)}
	return table
}
