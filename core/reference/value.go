package reference

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/format"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"
)

// value is what a schema allows in one place. The zero value allows anything.
type value struct {
	// kind is a type of JSON Schema.
	kind string
	// only is the one value allowed, and fallback the default, both as CUE.
	only, fallback string
	limits         []limit
	choices        []value

	// items is what a list holds, at least fewest of.
	items  *value
	fewest int

	fields []field
	// others is what a struct's unnamed fields hold, and nil if it may have none.
	others *value
}

// limit is a bound such as >=1. Any other constraint has no operator, and its text as the operand.
type limit struct {
	operator token.Token
	operand  string
}

// reader turns syntax into values.
type reader struct {
	// within lists the references being followed, so that a recursive one ends.
	within []ast.Node
}

var kinds = map[string]string{"string": "string", "int": "integer", "number": "number", "float": "number", "bool": "boolean", "_": ""}

func (r *reader) value(expression ast.Expr) value {
	switch x := expression.(type) {
	case *ast.ParenExpr:
		return r.value(x.X)
	case *ast.BasicLit:
		return constant(x)
	case *ast.StructLit:
		return r.structure(x.Elts)
	case *ast.ListLit:
		return r.list(x)
	case *ast.Ident:
		if kind, ok := kinds[x.Name]; ok {
			return value{kind: kind}
		}
		if target, ok := x.Node.(ast.Expr); ok && strings.ContainsAny(x.Name[:1], "#_") && !slices.Contains(r.within, x.Node) {
			return (&reader{append(slices.Clip(r.within), target)}).value(target)
		}
	case *ast.UnaryExpr:
		if x.Op == token.SUB {
			return value{kind: r.value(x.X).kind, only: sourceText(x)}
		}
		if text, err := literal.Unquote(sourceText(x.X)); err == nil {
			return value{limits: []limit{{x.Op, literal.String.Quote(text)}}}
		}
		return value{limits: []limit{{x.Op, sourceText(x.X)}}}
	case *ast.BinaryExpr:
		switch x.Op {
		case token.AND:
			return r.value(x.X).and(r.value(x.Y))
		case token.OR:
			return r.disjunction(x)
		}
	}
	return value{limits: []limit{{operand: sourceText(expression)}}}
}

func constant(x *ast.BasicLit) value {
	kinds := map[token.Token]string{token.STRING: "string", token.INT: "integer", token.FLOAT: "number", token.TRUE: "boolean", token.FALSE: "boolean"}
	return value{kind: kinds[x.Kind], only: x.Value}
}

// list takes all of a list's items to be like its last.
func (r *reader) list(x *ast.ListLit) value {
	list := value{kind: "array", items: &value{}}
	for _, item := range x.Elts {
		rest, isRest := item.(*ast.Ellipsis)
		switch {
		case !isRest:
			*list.items = r.value(item)
			list.fewest++
		case rest.Type != nil:
			*list.items = r.value(rest.Type)
		}
	}
	if list.fewest == 0 {
		list.fallback = "[]"
	}
	return list
}

// disjunction leaves the default out of the choices where it is just one value of another's kind.
func (r *reader) disjunction(x ast.Expr) (either value) {
	marked := -1
	for i, term := range terms(x) {
		if mark, ok := term.(*ast.UnaryExpr); ok && mark.Op == token.MUL {
			marked, term = i, mark.X
			either.fallback = defaultText(term)
		}
		either.choices = append(either.choices, r.value(term))
	}
	if marked >= 0 {
		kind, rest := either.choices[marked].kind, slices.Delete(slices.Clone(either.choices), marked, marked+1)
		if slices.ContainsFunc(rest, func(v value) bool {
			return v.only == "" && (kind == "" || v.kind == kind || v.kind == "number" && kind == "integer")
		}) {
			either.choices = rest
		}
	}
	if len(either.choices) == 1 {
		return value{fallback: either.fallback}.and(either.choices[0])
	}
	return either
}

func terms(x ast.Expr) []ast.Expr {
	if or, ok := x.(*ast.BinaryExpr); ok && or.Op == token.OR {
		return append(terms(or.X), terms(or.Y)...)
	}
	return []ast.Expr{x}
}

// defaultText writes out a default, with the defaults within it taken and the names of `let` replaced.
func defaultText(x ast.Expr) string {
	if inner, ok := x.(*ast.ParenExpr); ok {
		return defaultText(inner.X)
	}
	text := sourceText(x)
	ast.Walk(x, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if let, ok := node.Node.(*ast.LetClause); ok {
				text = strings.ReplaceAll(text, node.Name, sourceText(let.Expr))
			}
		case *ast.BinaryExpr:
			if node.Op == token.OR {
				text = strings.Replace(text, sourceText(node), new(reader).value(node).fallback, 1)
				return false
			}
		}
		return true
	}, nil)
	return text
}

// and allows what both values allow.
func (v value) and(w value) value {
	if v.kind == "" || w.kind == "integer" {
		v.kind = w.kind
	}
	v.only, v.fallback, v.fewest = cmp.Or(v.only, w.only), cmp.Or(v.fallback, w.fallback), max(v.fewest, w.fewest)
	v.items, v.others = cmp.Or(v.items, w.items), cmp.Or(v.others, w.others)
	v.limits, v.choices, v.fields = slices.Concat(v.limits, w.limits), slices.Concat(v.choices, w.choices), slices.Clone(v.fields)
	for _, f := range w.fields {
		v.add(f)
	}
	return v
}

// sourceText gives syntax on one line.
func sourceText(node ast.Node) string {
	source, _ := format.Node(node) // What was parsed always formats.
	return strings.Join(strings.Fields(string(source)), " ")
}
