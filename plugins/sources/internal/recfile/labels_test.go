package recfile

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"rf-exp.example/rf-exp.git/sdk"
)

func labelsOf(t *testing.T, table string, stated Stated) (string, error) {
	folder := folderOf(t, map[string]string{"4G/bes_1.cf32": "12345678", "5G NR/meb_2.cf32": "12345678", "labels.csv": table})
	if table != "" {
		stated.Table = filepath.Join(folder, "labels.csv")
	}
	listing, err := List(folder, stated)
	var all []string
	for _, f := range listing.Found {
		all = append(all, f.Labels.String())
	}
	return strings.Join(all, "; "), err
}

func TestATableAsSpreadsheetsSaveIt(t *testing.T) {
	const clean = "file,protocol,site\nbes_1.cf32,4G,\"a, b\"\nmeb_2.cf32,5G NR,ü\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("file\tprotocol\tsite\r\nbes_1\t4G\ta, b\r\nmeb_2\t5G NR\tü")
	for _, table := range []string{
		clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), utf16,
		strings.ReplaceAll(clean, "\n", ",,\n,,\n\n"), "Labels, by \"file\" name\n\n" + clean, "file,,\n" + clean,
		"sep=;\nMy labels;;\n Protocol ;FILE;Site\n4G ;4G\\bes_1.cf32;a, b\n;;\n5G NR;./meb_2;ü\n",
	} {
		got, err := labelsOf(t, table, Stated{})
		expect(t, table, []any{got, err}, "[protocol=4G, site=a, b; protocol=5G NR, site=ü <nil>]")
	}
	for table, want := range map[string]string{
		"file,site\nbes_1,\xfc\n":                "CSV UTF-8",
		"bes_1,4G\n":                             `no header with a column "file"`,
		"file,site\nbes_1,a\n":                   "no row names",
		"Title\nfile,site\nbes_1,a, b\n":         `line 3 has "b" in a column with no header`,
		"file,site\nbes_1,a\nmeb_2,a\nbes_1,b\n": "lines 2 and 4",
		"file,site,Site\n":                       `two columns "site"`,
	} {
		_, err := labelsOf(t, table, Stated{})
		expectSaid(t, err, "labels.csv", want)
	}
}

func TestPatternsTablesAndTheSpecWinInThatOrder(t *testing.T) {
	got, err := labelsOf(t, "file,b,c\nbes_1,table,table\nmeb_2,,table", Stated{Pattern: "{a}/{b}_{c}", Labels: sdk.Labels{"c": "spec"}})
	expect(t, "labels", []any{got, err}, "[a=4G, b=table, c=spec; a=5G NR, b=meb, c=spec <nil>]")
	got, err = labelsOf(t, "", Stated{Pattern: "*_{n}.cf32"})
	expect(t, "labels", []any{got, err}, "[n=1; n=2 <nil>]")
	_, err = labelsOf(t, "", Stated{Pattern: "bes_{n}"})
	expectSaid(t, err, "meb_2.cf32 does not end as the pattern")
}
