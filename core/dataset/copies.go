package dataset

import (
	"fmt"
	"slices"

	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// sides has a bit for each part that may draw on a recording.
type sides uint8

func (d *Data) recordSides(pools []pool) {
	d.sides = make([]sides, len(d.Recordings))
	for _, p := range pools {
		for _, s := range p.stretches {
			for _, part := range p.parts {
				d.sides[s.recording] |= 1 << part
			}
		}
	}
	if slices.ContainsFunc(d.sides, func(s sides) bool { return s&(1<<Train) != 0 && s&(1<<Test) != 0 }) {
		d.Notes = append(d.Notes, "The test windows come from recordings that were also trained on, so the scores may not hold for new recordings.")
	}
}

// CheckCopies looks for recordings with the same samples, given the hash of each ("" if it has none).
// Copies that the split keeps apart are refused, since they would leak. Others get a note.
func (d *Data) CheckCopies(hashes []string) error {
	first := map[string]int{}
	var copies []string
	for i, hash := range hashes {
		original, seen := first[hash]
		switch {
		case hash == "" || d.sides[i] == 0:
		case !seen:
			first[hash] = i
		case d.sides[i] != d.sides[original]:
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
