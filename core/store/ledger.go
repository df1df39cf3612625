package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
)

// ledger holds the SHA-256 of each derived file of an output folder, by its relative name.
type ledger map[string]string

func newLedger(files map[string]File) ledger {
	written := ledger{}
	for name, file := range files {
		if file.Derived {
			written[name] = fmt.Sprintf("%x", sha256.Sum256(file.Content))
		}
	}
	return written
}

// readLedger takes a missing or damaged ledger for an empty one, under which every file is the user's.
func (o Output) readLedger() ledger {
	var written ledger
	if ReadJSON(filepath.Join(o.Dir, ledgerFile), &written) != nil {
		return nil
	}
	maps.DeleteFunc(written, func(name, _ string) bool { return !filepath.IsLocal(name) })
	return written
}

// unedited reports whether a derived file is as it was written.
func (o Output) unedited(name string, written ledger) bool {
	hash, err := HashFile(context.Background(), filepath.Join(o.Dir, name))
	return err == nil && hash == written[name]
}
