package reference

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cuelang.org/go/cue/token"
)

const introduction = `# Reference

<!-- Generated from the schemas by "go generate ./cmd/rf-exp". Edit their comments, not this page. -->

Every field of a [spec](specs.md), and of each built-in plugin. A plugin's fields stand beside its ` + "`use`" + `.
` + "`a[].b`" + ` is the field ` + "`b`" + ` in each item of the list ` + "`a`" + `. A field with no default may be left out, unless it is required.
`

// Markdown gives the manual's page of all fields.
func (r *Reference) Markdown() []byte {
	page := []byte(introduction + "\n| Kind | Built-in plugins |\n|---|---|\n")
	for _, place := range places {
		var links []string
		for _, p := range r.ofKind(place.kind) {
			links = append(links, fmt.Sprintf("[%s](#%[1]s)", p.Name))
		}
		page = fmt.Appendf(page, "| %s | %s |\n", place.heading, strings.Join(links, ", "))
	}
	page = fmt.Appendf(page, "\n## The spec\n\n%s", table(r.core.value))
	for _, place := range places {
		page = fmt.Appendf(page, "\n## %s\n", place.heading)
		for _, p := range r.ofKind(place.kind) {
			page = fmt.Appendf(page, "\n### %s\n\n%s\n\n%s", p.Name, prose(strings.TrimSpace(p.Summary+". "+p.doc)), table(p.value))
		}
	}
	return page
}

func table(v value) string {
	if len(v.fields) == 0 {
		return "It has no fields.\n"
	}
	return "| Field | Takes | Default | Meaning |\n|---|---|---|---|\n" + strings.Join(rows("", "", v), "")
}

// rows lists the fields at and below path, which lie under a condition.
func rows(path, condition string, v value) (all []string) {
	for _, f := range v.fields {
		name, condition := strings.TrimPrefix(path+"."+f.name, "."), strings.Trim(condition+" && "+f.condition, " &")
		cells := []string{code(name), takes(f.value), code(f.fallback), prose(f.doc)}
		if f.required {
			cells[2] = "required"
		}
		if condition != "" {
			cells[0] += " if " + code(condition)
		}
		// A struct that only groups its fields needs no row.
		if f.doc != "" || f.required || len(f.fields) == 0 {
			all = append(all, row(cells))
		}
		all = append(all, rows(name, condition, f.value)...)
	}
	if v.items != nil {
		all = append(all, rows(path+"[]", condition, *v.items)...)
	}
	for _, choice := range v.choices {
		all = append(all, rows(path, condition, choice)...)
	}
	return all
}

func row(cells []string) string {
	var line strings.Builder
	line.WriteString("|")
	for _, cell := range cells {
		line.WriteString(" " + strings.ReplaceAll(cell, "|", `\|`) + " |")
	}
	return line.String() + "\n"
}

var (
	kindNames = map[string]string{"string": "text", "integer": "integer", "number": "number", "boolean": "`true` or `false`", "object": "fields", "array": "list"}
	relations = map[token.Token]string{token.GEQ: "≥", token.LEQ: "≤", token.GTR: ">", token.LSS: "<", token.NEQ: "not", token.MAT: "matching", token.NMAT: "not matching"}
)

// takes puts a value into words.
func takes(v value) string {
	if v.only != "" {
		return code(v.only)
	}
	var choices []string
	for _, choice := range v.choices {
		choices = append(choices, takes(choice))
	}
	parts := []string{kindNames[v.kind], strings.Join(choices, " or ")}
	switch {
	case v.saysNothing() && v.kind == "":
		return "anything"
	case v.items != nil && v.fewest > 0:
		parts[0] = fmt.Sprintf("list of %d or more: %s", v.fewest, takes(*v.items))
	case v.items != nil:
		parts[0] = "list: " + takes(*v.items)
	case v.others != nil && len(v.fields) == 0:
		parts[0] = "any fields"
		if !v.others.saysNothing() {
			parts[0] += ": " + takes(*v.others)
		}
	}
	for _, l := range v.limits {
		if strings.Trim(l.operand, "-.0123456789e") == "" {
			parts = append(parts, relations[l.operator]+" "+l.operand)
		} else {
			parts = append(parts, strings.TrimSpace(relations[l.operator]+" "+code(l.operand)))
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func code(text string) string {
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

var (
	// A line of a comment that is indented a little starts an item. One indented far continues it.
	itemStart = regexp.MustCompile(`\n {1,4}(\S)`)
	markup    = strings.NewReplacer("<", "&lt;", "*", `\*`, "[", `\[`, "_", `\_`)
)

// prose puts a comment on one line, and keeps Markdown from reading markup into any but its code.
func prose(comment string) string {
	parts := strings.Split(comment, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = itemStart.ReplaceAllString(markup.Replace(parts[i]), "<br>$1")
	}
	return strings.Join(strings.Fields(strings.Join(parts, "`")), " ")
}
