package execute

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"syscall"

	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
)

// ReadStudy reads the JSON files of an output folder, and checks that they belong together.
func ReadStudy(dir string) (s report.Stored, err error) {
	err = readStored(filepath.Join(dir, store.ResultsFile), &s.Results, &s.Results.Format)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return s, &spec.Error{Where: dir, Message: "there is no " + store.ResultsFile + " here; give the folder that `rf-exp run` wrote, such as results/joint"}
	}
	if err == nil {
		err = readStored(filepath.Join(dir, store.DetailsFile), &s.Details, &s.Details.Format)
	}
	if err == nil {
		err = readStored(filepath.Join(dir, store.ProvenanceFile), &s.Provenance, &s.Provenance.Format)
	}
	if err == nil && !s.Consistent() {
		err = fmt.Errorf("the JSON files in %s do not belong together", dir)
	}
	if err != nil {
		return s, fmt.Errorf("%w; copy the whole folder again, or run the study again", err)
	}
	return s, nil
}
