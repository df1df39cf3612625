package spec

// Expectation is a figure that the results must match.
type Expectation struct {
	Figure, Class, View, Control, From string
	At, On                             Selector
	Value, Tolerance                   float64
}

// Selector picks a sweep's points, or further test sets, by some of their settings.
type Selector Tree

// String gives the values by their whole paths, as "source.snrDB=0".
func (s Selector) String() string {
	flat := Tree{}
	var visit func(path Path, node any)
	visit = func(path Path, node any) {
		nested, isStruct := node.(Tree)
		if !isStruct {
			flat[path.String()] = node
		}
		for name, child := range nested {
			visit(path.Join(ParsePath(name)...), child)
		}
	}
	visit(nil, Tree(s))
	return Describe(flat)
}

// Picks reports whether settings have all of the selector's values.
func (s Selector) Picks(settings Tree) bool { return picks(s, nil, settings) }

func picks(wanted Tree, above Path, settings Tree) bool {
	for name, value := range wanted {
		path := above.Join(ParsePath(name)...)
		given, has := settings[path.String()]
		nested, isStruct := value.(Tree)
		if has && Show(given) != Show(value) || !has && (!isStruct || !picks(nested, path, settings)) {
			return false
		}
	}
	return true
}
