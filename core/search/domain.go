package search

import (
	"math"
	"strconv"

	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/sdk/random"
)

// domain is the set of values that one field may take.
type domain interface {
	// draw returns the value that a seed picks.
	draw(seed uint64) any
	// edge(k), for k below edges(), gives every choice and both ends of every range. Any k is allowed.
	edges() int
	edge(k int) any
}

type choices []any

func (c choices) draw(seed uint64) any { return c[random.New(seed, "choice").IntN(len(c))] }
func (c choices) edges() int           { return len(c) }
func (c choices) edge(k int) any       { return c[k%len(c)] }

// interval holds min, min+step, ... up to max or, with no step, every number between.
type interval struct {
	min, max, step float64
	log            bool
}

func (r interval) draw(seed uint64) any { return r.at(random.New(seed, "interval").Float64()) }
func (interval) edges() int             { return 3 }

// edge also gives a value from within, to show a fraction to a field that takes whole numbers.
func (r interval) edge(k int) any { return r.at([]float64{0, 1, 0.618}[k%3]) }

// at returns the value at a share of the way from min to max.
func (r interval) at(share float64) any {
	value, digits := r.min+share*(r.max-r.min), 4
	switch {
	case r.step > 0:
		last := math.Floor((r.max-r.min)/r.step + 1e-9)
		value, digits = r.min+r.step*min(last, math.Floor(share*(last+1))), 14
	case r.log:
		value = r.min * math.Pow(r.max/r.min, share)
	}
	// Rounding makes 3 x 0.15 the 0.45 that the user means, and a drawn number one that reads well.
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return spec.Number(min(max(value, r.min), r.max))
}

// list is a list of drawn length. An item's fields exist only if the list is long enough to have it.
type list struct{ count, each domain }

func (l list) draw(seed uint64) any {
	return l.items(l.count.draw(random.Seed(seed, "count")), func(i int) any { return l.each.draw(random.Seed(seed, "item", i)) })
}

// Every edge of an item comes with every edge of the count, which may be 0.
func (l list) edges() int { return l.count.edges() * l.each.edges() }

func (l list) edge(k int) any {
	return l.items(l.count.edge(k), func(int) any { return l.each.edge(k / l.count.edges()) })
}

func (list) items(count any, item func(i int) any) []any {
	items := make([]any, count.(int64))
	for i := range items {
		items[i] = item(i)
	}
	return items
}

// record is a struct whose fields are drawn one by one.
type record map[string]domain

func (r record) draw(seed uint64) any {
	return r.tree(func(name string, d domain) any { return d.draw(random.Seed(seed, name)) })
}

func (r record) edges() int {
	count := 1
	for _, d := range r {
		count = max(count, d.edges())
	}
	return count
}

func (r record) edge(k int) any { return r.tree(func(_ string, d domain) any { return d.edge(k) }) }

func (r record) tree(value func(name string, d domain) any) spec.Tree {
	tree := spec.Tree{}
	for name, d := range r {
		tree[name] = value(name, d)
	}
	return tree
}
