package nn

// Towers cuts a dense layer into parts that do not meet: so many inputs, in order, reach so many units.
// The weights between parts stay 0. The zero value connects all.
type Towers struct{ Inputs, Units []int }

// eachGap calls visit with each run of a weight {in, units} that lies between parts.
func (t Towers) eachGap(units int, visit func(from, to int)) {
	row, first := 0, 0
	for tower, inputs := range t.Inputs {
		for range inputs {
			visit(row*units, row*units+first)
			visit(row*units+first+t.Units[tower], (row+1)*units)
			row++
		}
		first += t.Units[tower]
	}
}

// joins reports whether an input reaches a unit.
func (t Towers) joins(input, unit int) bool {
	for tower, inputs := range t.Inputs {
		if input -= inputs; input < 0 {
			return unit >= 0 && unit < t.Units[tower]
		}
		unit -= t.Units[tower]
	}
	return true
}
