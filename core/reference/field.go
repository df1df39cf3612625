package reference

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"
)

// field is one field of a struct. It may appear several times, under different conditions.
type field struct {
	name, doc string
	// condition is the CUE of the `if` clauses around it.
	condition string
	required  bool
	value
}

func (r *reader) structure(declarations []ast.Decl) value {
	s := value{kind: "object"}
	for _, declaration := range declarations {
		switch d := declaration.(type) {
		case *ast.Ellipsis:
			s.others = &value{}
		case *ast.EmbedDecl:
			s = s.and(r.value(d.Expr))
		case *ast.Comprehension:
			s = s.and(r.conditional(d))
		case *ast.Field:
			r.addField(&s, d)
		}
	}
	return s
}

func (r *reader) addField(s *value, d *ast.Field) {
	f := field{doc: docOf(d), value: r.value(d.Value)}
	name, isIdentifier, err := ast.LabelName(d.Label)
	if err != nil { // It is a pattern, such as [string].
		s.others = &f.value
		return
	}
	if isIdentifier && strings.ContainsAny(name[:1], "#_") {
		return
	}
	// One comment may tell of two fields.
	if last := len(s.fields) - 1; f.doc == "" && last >= 0 && strings.Contains(s.fields[last].doc, "`"+name+"`") {
		f.doc = s.fields[last].doc
	}
	f.name = name
	f.required = d.Constraint == token.NOT || d.Constraint != token.OPTION && f.only == "" && f.fallback == "" && f.kind != "object" && !f.saysNothing()
	s.add(f)
}

// conditional reads the fields of an `if`. It leaves out those that only bring an optional field in.
func (r *reader) conditional(c *ast.Comprehension) value {
	var conditions []string
	for _, clause := range c.Clauses {
		if test, ok := clause.(*ast.IfClause); ok {
			conditions = append(conditions, sourceText(test.Condition))
		}
	}
	s := r.value(c.Value)
	s.fields = slices.DeleteFunc(s.fields, func(f field) bool { return f.saysNothing() && !f.required })
	for i, f := range s.fields {
		s.fields[i].condition = strings.TrimSuffix(strings.Join(conditions, " && ")+" && "+f.condition, " && ")
	}
	return s
}

// saysNothing reports whether v is `_`, or a struct of such fields.
func (v value) saysNothing() bool {
	if len(v.fields) > 0 {
		return !slices.ContainsFunc(v.fields, func(f field) bool { return !f.saysNothing() })
	}
	return v.kind == "" && v.only == "" && len(v.limits) == 0 && len(v.choices) == 0
}

// add puts a field into a struct, or narrows the one that is there.
func (v *value) add(f field) {
	i := slices.IndexFunc(v.fields, func(g field) bool { return g.name == f.name && g.condition == f.condition })
	if i < 0 {
		v.fields = append(v.fields, f)
		return
	}
	g := &v.fields[i]
	g.doc, g.required, g.value = cmp.Or(g.doc, f.doc), g.required || f.required, g.and(f.value)
}

func docOf(f *ast.Field) string {
	for _, group := range ast.Comments(f) {
		if group.Doc {
			return strings.TrimSpace(group.Text())
		}
	}
	return ""
}
