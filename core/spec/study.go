package spec

import (
	"cmp"

	schemas "rf-exp.example/rf-exp.git/cue"
)

// Point is one run of a sweep, with its search, controls and tests.
type Point struct {
	Spec *Spec
	// Settings holds the values that the sweep gave it.
	Settings Tree
	// Repeat counts from 0.
	Repeat int
}

// Points checks a document, and returns each point of its sweep. Without a sweep there is one.
func (c *Checker) Points(d *Document) ([]Point, error) {
	sweep, err := c.checkSweep(d)
	if err != nil {
		return nil, err
	}
	variants, err := d.variants(Path{"sweep"}, "a sweep", sweptFields...)
	if err != nil {
		return nil, err
	}
	var points []Point
	var all []Tree
	for _, variant := range variants {
		if err := d.KeepsTyped(variant.Changes()); err != nil {
			return nil, err
		}
		first, err := c.CheckWith(d, variant.Changes()...)
		if err != nil {
			return nil, err
		}
		settings := variant.Settings(first)
		points, all = append(points, Point{Spec: first, Settings: settings}), append(all, settings)
		for repeat := 1; repeat < int(sweep["repeats"].(int64)); repeat++ {
			seeds := []Change{seedChange(first.TrainSeed()+uint64(repeat), "train", "seed")}
			if sweep["redraw"] == true {
				seeds = append(seeds, seedChange(first.Seed+uint64(repeat), "seed"))
			}
			again, err := c.CheckWith(first.Document, seeds...)
			if err != nil {
				return nil, err
			}
			points = append(points, Point{Spec: again, Settings: settings, Repeat: repeat})
		}
	}
	Distinguish(all)
	return points, nil
}

func seedChange(seed uint64, path ...string) Change {
	return Change{Path: path, Value: int64(seed), From: Path{"sweep", "repeats"}}
}

// checkSweep checks the sweep alone, since the rest of the spec may lack what the sweep supplies.
func (c *Checker) checkSweep(d *Document) (Tree, error) {
	given, ok := d.tree["sweep"].(Tree)
	if !ok {
		given = Tree{} // Check refuses a sweep that is no struct.
	}
	sweep, _, err := c.conform(d, given, schemas.Experiment, "#Sweep", Path{"sweep"})
	return sweep, err
}

// CheckWith is Check of the document with changes.
func (c *Checker) CheckWith(d *Document, changes ...Change) (*Spec, error) {
	changed, err := d.Apply(changes...)
	if err != nil {
		return nil, err
	}
	return c.Check(changed)
}

// Controls lists the spec's controls.
func (s *Spec) Controls() ([]Variant, error) {
	controls, err := s.Document.cases(Path{"controls"})
	for _, control := range controls {
		err = cmp.Or(err, s.Document.Restrict(control.Listed, "a control", runFields...))
	}
	return controls, err
}

// Tests lists the spec's further test sets.
func (s *Spec) Tests() ([]Variant, error) {
	if tests, _ := s.Document.tree["tests"].(Tree); len(tests) == 0 {
		return nil, nil
	}
	return s.Document.variants(Path{"tests"}, "a test set", "source")
}
