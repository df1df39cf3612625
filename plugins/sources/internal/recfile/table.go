package recfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rf-exp.example/rf-exp.git/sdk"
)

// fileColumns are the headers of the column that names recordings. The first that a table has counts.
var fileColumns = []string{"file", "filename", "file name", "file_name", "path", "recording", "name"}

// tableRow gives labels to the recordings whose path ends as its file.
type tableRow struct {
	line   int
	file   string
	labels sdk.Labels
}

// labelByTable gives each recording the labels of the row that names most of its path. It lists the other rows' files.
func labelByTable(found []Found, path string) (unused []string, err error) {
	table, err := onDisk(path)
	if err != nil {
		return nil, errors.New("there is no such table; give the path of a CSV file")
	}
	text, err := table.text()
	if err != nil {
		return nil, err
	}
	rows, err := parseTable(string(text))
	if err != nil {
		return nil, err
	}
	byFile, takers := map[string]tableRow{}, map[string]string{}
	for _, row := range rows {
		if other, twice := byFile[row.file]; twice && !maps.Equal(other.labels, row.labels) {
			return nil, fmt.Errorf("lines %d and %d give %s different labels; keep one", other.line, row.line, row.file)
		}
		byFile[row.file] = row
	}
	for i, f := range found {
		row, ok := rowOf(f, byFile)
		if !ok {
			return nil, fmt.Errorf("no row names %s; add one, or leave the file out", f.Where())
		}
		if other := takers[row.file]; other != "" && other != f.Path {
			return nil, fmt.Errorf("line %d could mean %s or %s; write more of the path", row.line, other, f.Path)
		}
		takers[row.file] = f.Path
		found[i].Labels, found[i].Sidecars = f.Labels.With(row.labels), append(found[i].Sidecars, path)
	}
	for _, row := range rows {
		if takers[row.file] == "" {
			unused = append(unused, row.file)
		}
	}
	return unused, nil
}

func rowOf(f Found, byFile map[string]tableRow) (best tableRow, found bool) {
	for _, alias := range f.aliases() {
		for end, more := norm.NFC.String(alias), true; more; _, end, more = strings.Cut(end, "/") {
			if row, ok := byFile[end]; ok && len(end) > len(best.file) {
				best, found = row, true
			}
		}
	}
	return best, found
}

// parseTable reads CSV as spreadsheets save it. The header is the first row that has a file column and another.
func parseTable(text string) ([]tableRow, error) {
	if strings.HasPrefix(text, "PK\x03\x04") || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return nil, errors.New("it is not UTF-8 text; save it as \"CSV UTF-8\"")
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(norm.NFC.String(text))
	line, at := 0, 0
	for row := range strings.Lines(text) {
		for _, comma := range ",;\t" {
			header, _ := newCSV(row, comma).Read()
			for i := range header {
				header[i] = strings.ToLower(strings.TrimSpace(header[i]))
			}
			for _, name := range fileColumns {
				if column := slices.Index(header, name); column >= 0 && slices.ContainsFunc(header, func(h string) bool { return h != "" && h != name }) {
					// The empty lines keep the numbers of the others.
					return readRows(newCSV(strings.Repeat("\n", line+1)+text[at+len(row):], comma), header, column)
				}
			}
		}
		line, at = line+1, at+len(row)
	}
	return nil, errors.New("it has no header with a column \"file\" and one for each label; add a row such as: file,protocol")
}

func newCSV(text string, comma rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = comma, -1, comma != '\t'
	return r
}

func readRows(r *csv.Reader, header []string, fileColumn int) (rows []tableRow, err error) {
	seen := map[string]bool{}
	for _, name := range header {
		if name != "" && seen[name] {
			return nil, fmt.Errorf("it has two columns %q; rename one", name)
		}
		seen[name] = true
	}
	for {
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w; mend that line", err)
		}
		row := tableRow{labels: sdk.Labels{}}
		row.line, _ = r.FieldPos(0)
		for i, cell := range cells {
			switch cell = strings.TrimSpace(cell); {
			case cell == "":
			case i == fileColumn:
				row.file = path.Clean(strings.ReplaceAll(cell, `\`, "/"))
			case i >= len(header) || header[i] == "":
				return nil, fmt.Errorf("line %d has %q in a column with no header; name the column, or put quotes round a cell that holds %q", row.line, cell, r.Comma)
			default:
				row.labels[header[i]] = cell
			}
		}
		if row.file == "" && len(row.labels) > 0 {
			return nil, fmt.Errorf("line %d has labels but no file; name one, or delete the line", row.line)
		} else if row.file != "" {
			rows = append(rows, row)
		}
	}
}
