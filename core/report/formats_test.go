package report

import (
	"strings"
	"testing"
)

func TestTextStaysTextInEachFormat(t *testing.T) {
	for _, c := range []struct{ text, csv, markdown, latex string }{
		{"a<b&c", "a<b&c", `a\<b\&c`, `a\textless{}b\&c`},
		{"x|y_50%", "x|y_50%", `x\|y\_50%`, `x\textbar{}y\_50\%`},
		{"=1+1", "'=1+1", "=1+1", "=1+1"},
		{"\t@A1", "' @A1", ` \@A1`, " @A1"},
		{"-10", "-10", "-10", "-10"},
		{"1,000", `"1,000"`, "1,000", "1,000"},
		{`"a", b`, `"""a"", b"`, `"a", b`, `\texttt{\char34}a\texttt{\char34}, b`},
		{"[a]\n\\b", `[a] \b`, `\[a\] \\b`, `{[}a{]} \textbackslash{}b`},
		{"é信", "é信", "é信", `é\ifdefined\Umathchar 信\else{[4FE1]}\fi{}`},
	} {
		table := Table{Header: []string{"Class", "n", "F1"}, Rows: [][]string{{c.text, "1,200", missing}}, Text: 1}
		for got, want := range map[string]string{
			string(table.CSV()): c.csv + ",1200,", string(table.Markdown()): "| " + c.markdown + " | 1,200 | - |", string(table.LaTeX()): c.latex + ` & 1,200 & - \\`,
		} {
			if !strings.Contains(got, "\n"+want+"\n") {
				t.Errorf("no line %q in:\n%s", want, got)
			}
		}
	}
}

func TestCSVMarksEachSimulatedRowAndKeepsThemAll(t *testing.T) {
	table := Table{Name: "t", Caption: caption("T", "split by time", true), Header: []string{"n"}, Rows: [][]string{{"1"}, {"2"}}, Shown: 1}
	files, err := Document{Sections: []Section{{Tables: []Table{table}}}}.Files()
	if got := string(files["tables/t.csv"]); err != nil || got != "n,Data\n1,SIMULATED\n2,SIMULATED\n" {
		t.Errorf("got %q, %v", got, err)
	}
	if got := string(files["tables/t.md"]); strings.Contains(got, "| 2 |") || !strings.Contains(got, "the first 1 of 2 rows") {
		t.Errorf("got %q", got)
	}
}

func TestComparedFoldersGetShortNamesThatDiffer(t *testing.T) {
	all := []Located{{Dir: "/home/me/old/results/joint"}, {Dir: "/home/me/new/results/joint"}, {Dir: "/home/me/splits"}, {Dir: "/home/me/splits"}}
	for i, want := range []string{"old/results/joint", "new/results/joint", "splits", "splits"} {
		if got := all[i].shortName(all); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
