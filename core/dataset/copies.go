package dataset

import (
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// sides has a bit for each part that may draw on a recording.
type sides uint8

func (s sides) has(part Part) bool { return s&(1<<part) != 0 }

func (s sides) several() bool { return s&(s-1) != 0 }

// sides gives each recording's.
func (d *Data) sides() []sides {
	all := make([]sides, len(d.Recordings))
	for _, p := range d.pools {
		for _, s := range p.stretches {
			for _, part := range p.parts {
				all[s.recording] |= 1 << part
			}
		}
	}
	for _, s := range d.strangers {
		all[s.recording] |= 1 << Test
	}
	return all
}

// checkSharing refuses a split that parts a recording's segments, unless it is by window or by time.
func (d *Data) checkSharing() error {
	if by := d.spec.Split.By; by == byWindow || by == byTime {
		return nil
	}
	if i := slices.IndexFunc(d.sides(), sides.several); i >= 0 {
		return sdk.ConfigErrorf("split", "the segments of %s would lie on two sides of the split; split by a label that whole recordings have, or allow it with `by: \"time\"` or `\"window\"`", d.Recordings[i].Name)
	}
	return nil
}

// CheckCopies looks for recordings with the same samples, given the hash of each ("" if it has none).
// Copies that the split keeps apart are refused, since they would leak. Others get a note.
func (d *Data) CheckCopies(hashes []string) error {
	first, sides := map[string]int{}, d.sides()
	var copies []string
	for i, hash := range hashes {
		original, seen := first[hash]
		switch {
		case hash == "" || sides[i] == 0:
		case !seen:
			first[hash] = i
		case sides[i] != sides[original] || sides[i].several() && d.spec.Split.By == byWindow:
			return sdk.ConfigErrorf("source", "%s and %s hold the same samples, and would lie on two sides of the split; leave one out",
				d.Recordings[original].Name, d.Recordings[i].Name)
		default:
			copies = append(copies, d.Recordings[i].Name)
		}
	}
	if len(copies) > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("Some recordings are copies of others, so their samples count twice: %s.", words.Few(copies)))
	}
	return nil
}
