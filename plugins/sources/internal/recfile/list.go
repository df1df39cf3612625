package recfile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/internal/words"
)

// Listing is what a path holds.
type Listing struct {
	Found []Found
	// Notes are sentences for the user.
	Notes []string
}

// List describes and labels the recordings at an absolute path: a file, a folder or a glob.
// A file that another names as its part is not listed by itself.
func List(path string, stated Stated) (list Listing, err error) {
	files, passedOver, err := find(path)
	if err != nil {
		return list, err
	}
	claimed := map[string]bool{}
	for _, name := range stated.LabelArrays {
		for _, file := range files {
			claimed[filepath.Join(filepath.Dir(file), name)] = true
		}
	}
	rank := func(file string) int {
		return slices.Index([]string{sigmf.MetaSuffix, collectionSuffix}, ending(entryOf(file)))
	}
	slices.SortStableFunc(files, func(a, b string) int { return rank(b) - rank(a) })
	for _, file := range files {
		if claimed[entryOf(file)] {
			continue
		}
		found, err := Open(file, stated)
		if err != nil {
			return list, err
		}
		for _, f := range found {
			for _, its := range append(samplefile.Files(f.Recording), f.Sidecars...) {
				claimed[its] = true
			}
		}
		list.Found = append(list.Found, found...)
	}
	slices.SortStableFunc(list.Found, func(a, b Found) int { return cmp.Compare(a.Path, b.Path) })
	if passedOver = slices.DeleteFunc(passedOver, func(file string) bool { return claimed[file] }); len(passedOver) > 0 {
		list.Notes = append(list.Notes, "Passed over, as not known to hold samples that can be read: "+words.Few(passedOver)+".")
	}
	return list, list.label(stated)
}

// label adds the pattern's labels, then the table's, then the spec's. The later win.
func (l *Listing) label(stated Stated) error {
	if stated.Pattern != "" {
		if err := labelByPattern(l.Found, stated.Pattern); err != nil {
			return err
		}
	}
	if stated.Table != "" {
		unused, err := labelByTable(l.Found, stated.Table)
		if err != nil {
			return fmt.Errorf("%s: %w", stated.Table, err)
		}
		if len(unused) > 0 {
			l.Notes = append(l.Notes, fmt.Sprintf("These rows of %s name none of its group's recordings: %s.", filepath.Base(stated.Table), words.Few(unused)))
		}
	}
	for i := range l.Found {
		l.Found[i].Labels = l.Found[i].Labels.With(stated.Labels)
	}
	return nil
}

// aliases lists the paths by which users may know a recording: its own, its metadata's, and the first without its ending.
func (f Found) aliases() []string {
	if f.Member != "" {
		return []string{f.Path + "/" + stem(f.Member), f.Path + "/" + f.Member, f.Where(), stem(f.Path), f.Path}
	}
	names := []string{stem(f.Path), f.Path}
	for _, sidecar := range f.Sidecars {
		if ending(sidecar) != ".npy" {
			names = append(names, stem(sidecar), sidecar)
		}
	}
	return names
}
