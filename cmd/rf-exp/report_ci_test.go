//go:build ci

package main

import (
	"fmt"
	"html"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// everyFile lists the files that a pattern finds, and demands some.
func (w workspace) everyFile(pattern string) []string {
	w.Helper()
	found, _ := fs.Glob(os.DirFS(w.dir), pattern)
	if len(found) == 0 {
		w.Fatalf("no file is like %s", pattern)
	}
	return found
}

// tool runs another program in the workspace, and returns its standard output.
func (w workspace) tool(name string, args ...string) string {
	w.Helper()
	command := exec.Command(name, args...)
	command.Dir = w.dir
	output, err := command.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%s", name, err, output)
	}
	return string(output)
}

// viewer opens a report, and writes down what the browser made of it.
const viewer = `<!DOCTYPE html><meta charset="utf-8"><pre></pre><iframe src="out/report.html" width="1000" height="800"></iframe>
<script>
onload = () => {
	const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
	const cut = text => {
		const box = text.getBoundingClientRect(), figure = text.ownerSVGElement.getBoundingClientRect();
		return box.left < figure.left - 1 || box.right > figure.right + 1;
	};
	document.querySelector("pre").textContent = JSON.stringify({
		Sections: all("h2").map(h => h.textContent),
		Classes: all("#section-0 table")[0].innerText,
		Figures: all("svg").filter(svg => svg.getBoundingClientRect().height > 100).length,
		Faults: [
			...all("b, i, script, link, img, [src], a:not([href^='#']), image:not([*|href^='data:image/png'])").map(e => e.outerHTML),
			...frames[0].performance.getEntriesByType("resource").map(r => "fetched " + r.name),
			...all("svg text").filter(cut).map(text => "cut off: " + text.textContent),
			...(page.documentElement.scrollWidth > page.documentElement.clientWidth ? ["too wide"] : []),
		],
	});
};
</script>`

func TestTheReportInChromium(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	awkwardStudy(w)
	w.run("run", "awkward.cue", "--out", "out")
	w.write("viewer.html", []byte(viewer))
	dom := w.tool("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--allow-file-access-from-files", "--user-data-dir="+filepath.Join(w.dir, "profile"), "--dump-dom", "file://"+filepath.Join(w.dir, "viewer.html"))
	var seen struct {
		Sections, Faults []string
		Classes          string
		Figures          int
	}
	w.decode([]byte(html.UnescapeString(regexp.MustCompile(`<pre>(.*?)</pre>`).FindStringSubmatch(dom)[1])), &seen)
	w.mustContain(seen.Classes, awkwardNames...)
	w.mustContain(strings.Join(seen.Sections, ";"), "Results;By label and recording;Data;Spec;Provenance")
	if want := len(w.everyFile("out/figures/*.svg")); seen.Figures != want || len(seen.Faults) > 0 {
		t.Errorf("%d of %d figures show; faults: %q", seen.Figures, want, seen.Faults)
	}
}

func TestTablesAndFiguresCompileInLaTeX(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	awkwardStudy(w)
	w.run("run", "awkward.cue", "--out", "out/one")
	w.run("run", "awkward.cue", "--out", "out/search", "--set", "expect=null", "--set", `search={method: "random", trials: 2, space: model: rate: [0.01, 0.001]}`,
		"--set", `controls=[{name: "50% & <less>_", set: train: batch: 8}]`)
	w.run("compare", "out/one", "out/search", "--out", "out/both")
	var tables, figures string
	for _, name := range w.everyFile("out/*/tables/*.tex") {
		tables += fmt.Sprintf("\\input{%s}\\clearpage\n", name)
	}
	for _, name := range w.everyFile("out/*/figures/*.pdf") {
		figures += fmt.Sprintf("\\noindent\\includegraphics[width=\\linewidth]{%s}\\par\n", name)
	}
	compile := func(packages, body string) string {
		w.write("paper.tex", fmt.Appendf(nil, `\documentclass[twocolumn]{article}\usepackage{%s}\begin{document}%s\end{document}`, packages, body))
		return w.tool("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex")
	}
	compile("booktabs", tables)
	if log := compile("booktabs,graphicx", tables+figures); strings.Contains(log, `Overfull \hbox`) {
		t.Errorf("something is wider than the page:\n%s", log)
	}
	w.mustContain(w.tool("pdftotext", "paper.pdf", "-"), awkwardNames[0], "=1+1|50%", "[4FE1][53F7]")
}
