package report

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// LaTeX gives a table float that needs only the package booktabs.
func (t Table) LaTeX() []byte {
	t = t.mapped(escapeLaTeX)
	var text []byte
	line := func(format string, args ...any) { text = fmt.Appendf(text, format+"\n", args...) }
	row := func(cells []string) { line(`%s \\`, strings.Join(cells, " & ")) }
	line(`\begin{table}`)
	line(`\centering\small`)
	line(`\caption{%s}`, t.Caption)
	line(`\begin{tabular}{%s}`, strings.Join(alignments(t, "l", "r"), ""))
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
	line(`\end{tabular}`)
	for _, note := range t.Notes {
		line(`\par\smallskip{\footnotesize\raggedright %s\par}`, note)
	}
	line(`\end{table}`)
	return text
}

// latexSigns holds the commands, and what LaTeX's default font would show as something else. After \\ or
// a rule, a bracket or a star would be read as an option.
var latexSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'"': `\texttt{\char34}`, '`': `\texttt{\char18}`, '[': `{[}`, ']': `{]}`, '*': `{*}`, '…': `\dots{}`,
}

// latexLigatures parts the pairs that TeX would join into another sign.
var latexLigatures = strings.NewReplacer("--", "-{}-{}", "''", "'{}'{}")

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
