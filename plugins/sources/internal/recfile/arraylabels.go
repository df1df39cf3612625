package recfile

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"rf-exp.example/rf-exp.git/internal/limit"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// labelRows labels each ready-cut window from arrays of the same file, or from .npy files beside it.
func (f *Found) labelRows(arrays []array, labelArrays map[string]string) error {
	if len(labelArrays) > 0 && len(f.Segments) == 0 {
		f.Segments = []sdk.Segment{{Samples: f.Samples}}
	}
	for _, label := range slices.Sorted(maps.Keys(labelArrays)) {
		source, err := f.labelArray(arrays, labelArrays[label])
		var texts []string
		if err == nil {
			texts, err = source.rowLabels(int64(len(f.Segments)))
		}
		if err != nil {
			return fmt.Errorf("cannot take its labels from %q: %v", labelArrays[label], err) //nolint:errorlint // Its cause must not pass for this array's.
		}
		for i, text := range texts {
			f.Segments[i].Labels = f.Segments[i].Labels.With(sdk.Labels{label: text})
		}
	}
	return nil
}

func (f *Found) labelArray(arrays []array, name string) (array, error) {
	if ending(name) == ".npy" {
		file, err := onDisk(filepath.Join(filepath.Dir(f.Path), name))
		if err == nil {
			arrays, err = npyArrays(file)
		}
		if err != nil {
			return array{}, err
		}
		f.Sidecars = append(f.Sidecars, file.path)
		return arrays[0], nil
	}
	var names []string
	for _, a := range arrays {
		if names = append(names, a.name); a.name == name {
			return a, nil
		}
	}
	return array{}, errors.New("there is no such array; " + words.Suggest(name, names))
}

// rowLabels reads one label for each row: its value, or the index of the 1 in a one-hot row.
func (a array) rowLabels(rows int64) ([]string, error) {
	values := count(a.shape)
	oneHot := len(a.shape) == 2 && a.shape[0] == rows && a.shape[1] > 1
	if values != rows && !oneHot {
		return nil, fmt.Errorf("its shape %v has not one label for each of the %s; check `axes`", a.shape, words.Count(rows, "window"))
	}
	if err := limit.Size("metadata size", values, limit.MetadataBytes); err != nil {
		return nil, fmt.Errorf("it has %w", err)
	}
	texts, err := a.texts()
	if err != nil || !oneHot {
		return texts, err
	}
	labels := make([]string, rows)
	for i, text := range texts {
		row, column := int64(i)/a.shape[1], int64(i)%a.shape[1]
		if a.columnMajor {
			row, column = int64(i)%rows, int64(i)/rows
		}
		if text == "0" || text == "false" {
			continue
		} else if labels[row] != "" || text != "1" && text != "true" {
			return nil, fmt.Errorf("its row %d is not one-hot; save one value for each window", row)
		}
		labels[row] = strconv.FormatInt(column, 10)
	}
	return labels, nil
}
