package report

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// In characters of small type: what a column of a two-column paper holds, and the longest cell that is not wrapped.
const (
	columnCharacters = 50
	cellCharacters   = 36
)

// LaTeX gives a table float that needs only the package booktabs. A wide table spans both columns of a
// paper, and shrinks to fit where graphicx is loaded.
func (t Table) LaTeX() []byte {
	var text []byte
	line := func(format string, args ...any) { text = fmt.Appendf(text, format+"\n", args...) }
	row := func(cells []string) {
		set := make([]string, len(cells))
		for i, cell := range cells {
			if set[i] = escapeLaTeX(cell); utf8.RuneCountInString(cell) > cellCharacters {
				set[i] = `\parbox[t]{17em}{\raggedright ` + set[i] + `\strut}`
			}
		}
		line(`%s \\`, strings.Join(set, " & "))
	}
	float, before, after := "table", "", ""
	if t = t.printable(); t.characters() > columnCharacters {
		float, before, after = "table*", `\sbox0{`, "}%\n"+`\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\usebox0`
	}
	line(`\begin{%s}`, float)
	line(`\centering\small`)
	line(`\caption{%s}`, escapeLaTeX(t.Caption))
	line(`%s\begin{tabular}{%s}`, before, strings.Join(alignments(t, "l", "r"), ""))
	line(`\toprule`)
	row(t.Header)
	line(`\midrule`)
	for _, cells := range t.Rows {
		row(cells)
	}
	if t.Footer != nil {
		line(`\midrule`)
		row(t.Footer)
	}
	line(`\bottomrule`)
	line(`\end{tabular}%s`, after)
	for _, note := range t.Notes {
		line(`\par\smallskip{\footnotesize\raggedright %s\par}`, escapeLaTeX(note))
	}
	line(`\end{%s}`, float)
	return text
}

// characters is about the table's width, with the gaps between its columns.
func (t Table) characters() int {
	const gap = 3
	widths := make([]int, len(t.Header))
	for _, row := range append([][]string{t.Header}, t.body()...) {
		for i, cell := range row {
			widths[i] = max(widths[i], gap+min(cellCharacters, utf8.RuneCountInString(cell)))
		}
	}
	return sum(widths)
}

// latexSigns holds the commands, and what LaTeX's default font would show as something else. After \\ or
// a rule, a bracket or a star would be read as an option.
var latexSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'"': `\texttt{\char34}`, '`': `\texttt{\char18}`, '[': `{[}`, ']': `{]}`, '*': `{*}`, '…': `\dots{}`,
}

// latexLigatures parts the pairs that TeX would join into another sign.
var latexLigatures = strings.NewReplacer("--", "-{}-{}", "''", "'{}'{}", ",,", ",{},{}")

// escapeLaTeX keeps text as text. A character that pdfLaTeX would stop at is set only by XeLaTeX and
// LuaLaTeX, and otherwise appears as its code point.
func escapeLaTeX(text string) string {
	var escaped strings.Builder
	for _, r := range norm.NFC.String(text) {
		switch sign, special := latexSigns[r]; {
		case special:
			escaped.WriteString(sign)
		case r <= unicode.MaxASCII || isWesternLetter(r):
			escaped.WriteRune(r)
		default:
			fmt.Fprintf(&escaped, `\ifdefined\Umathchar %c\else{[%X]}\fi{}`, r, r)
		}
	}
	return latexLigatures.Replace(escaped.String())
}

// isWesternLetter reports whether LaTeX's default encoding has a letter: most of Latin-1 and Latin Extended-A.
func isWesternLetter(r rune) bool {
	const ogonek = '\u0328'
	parts := []rune(norm.NFD.String(string(r)))
	return r < 0x180 && len(parts) == 2 && parts[1] != ogonek || strings.ContainsRune("ßæÆøØłŁœŒ", r)
}
