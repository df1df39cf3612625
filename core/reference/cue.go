package reference

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
)

const cueHeader = `// The schemas of rf-exp and its built-in plugins, for the cue tool:
//
//	cue vet -c experiments/schema/spec.cue experiments/joint.cue
//
// rf-exp does not read this file.

`

// cueRoot applies the schema. Embedding it brings the defaults and the required fields, but lets unknown
// fields through. So a pattern refuses those at the top, and a closed copy those below.
func (r *Reference) cueRoot() string {
	var names, declared, copies []string
	for _, f := range r.core.fields {
		names, declared = append(names, f.name), append(declared, f.name+"?: _\n")
		copies = append(copies, fmt.Sprintf("if %s != _|_ {%[1]q: %[1]s}\n", f.name))
	}
	return fmt.Sprintf("#Experiment\n[!~\"^(%s)$\"]: error(\"there is no such field\")\n%s_closed: #Experiment & {\n%s}\n",
		strings.Join(names, "|"), strings.Join(declared, ""), strings.Join(copies, ""))
}

// CUE gives one file against which `cue vet` checks a spec. An unknown plugin may have any fields.
func (r *Reference) CUE() ([]byte, error) {
	imports, body := split(r.core.file)
	for _, place := range places {
		entry, known := "", []string{"true"}
		for _, p := range r.ofKind(place.kind) {
			// Each schema has a struct of its own, since all define #Config.
			more, definitions := split(p.file)
			imports, known = append(imports, more...), append(known, fmt.Sprintf("use != %q", p.Name))
			body += fmt.Sprintf("\n// %s.\n_plugins: %s: %q: {\n%s}\n", p.Summary, place.kind, p.Name, definitions)
			entry += fmt.Sprintf("if use == %q {_plugins.%s[%[1]q].#Config}\n", p.Name, place.kind)
		}
		entry += "if " + strings.Join(known[min(1, len(known)-1):], " && ") + " {...}\n"
		if place.isList { // A join has no `use`.
			entry = "[...{\nuse?: string\njoin?: _\nif use != _|_ {\n" + entry + "}\n}]"
		} else {
			entry = "{\nuse!: string\n" + entry + "}"
		}
		body += fmt.Sprintf("\n#Experiment: %s?: %s\n", place.field, entry)
	}
	slices.Sort(imports)
	return format.Source([]byte(cueHeader + strings.Join(slices.Compact(imports), "") + "\n" + r.cueRoot() + body))
}

// split gives the text of a file's imports, and of its definitions.
func split(file *ast.File) (imports []string, definitions string) {
	for spec := range file.ImportSpecs() {
		imports = append(imports, "import "+sourceText(spec)+"\n")
	}
	text, _ := format.Node(&ast.File{Decls: file.Decls[len(file.Preamble()):]}) // What was parsed always formats.
	return imports, string(text)
}
