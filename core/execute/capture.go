package execute

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/internal/words"
)

// Capture runs a spec's source alone, and writes its recordings to dir as SigMF pairs. It overwrites nothing,
// and completes a capture that was cut short.
func (r *Runner) Capture(ctx context.Context, document *spec.Document, dir string, granted []string) error {
	if err := r.Checker.Permit(document, granted); err != nil {
		return err
	}
	s, err := r.Checker.CheckSource(document)
	if err != nil {
		return err
	}
	if r.Host.Recordings, err = filepath.Abs(dir); err != nil {
		return err
	}
	samples, err := r.openSamples(ctx, s.Source, s.Seed)
	if err != nil {
		return s.Blame("source", err)
	}
	defer samples.Close()
	if samples.Source.Pending {
		return r.captureLive(ctx, s, dir, granted)
	}
	stems, err := r.stemsToWrite(ctx, samples, dir)
	if err != nil {
		return err
	}
	// A copy would give damaged samples a hash that holds.
	for _, recording := range samples.Recordings {
		if err := verify(ctx, recording); err != nil {
			return s.Blame("source", err)
		}
	}
	if _, err := store.OpenOutput(dir); err != nil {
		return err
	}
	task := r.startScan("capturing", samples)
	defer task.End()
	for _, i := range slices.Sorted(maps.Keys(stems)) {
		if err := r.writePair(ctx, samples, i, stems[i], task); err != nil {
			return fmt.Errorf("writing %s: %w", stems[i]+sigmf.DataSuffix, err)
		}
	}
	r.Progress.Printf("Wrote %s to %s", words.Count(len(stems), "SigMF recording"), dir)
	return nil
}

// captureLive has a radio write its own recordings.
func (r *Runner) captureLive(ctx context.Context, s *spec.Spec, dir string, granted []string) error {
	if _, err := store.OpenOutput(dir); err != nil {
		return err
	}
	if err := r.record(ctx, s, granted); err != nil {
		return err
	}
	r.Progress.Printf("The recordings are in %s", dir)
	return nil
}

// stemsToWrite gives the path in dir, without an ending, of each recording that is not there yet.
// What is there must be what this capture would write.
func (r *Runner) stemsToWrite(ctx context.Context, samples *dataset.Samples, dir string) (map[int]string, error) {
	stems, used := map[int]string{}, map[string]bool{}
	here, _ := filepath.Abs(dir)
	for i, recording := range samples.Recordings {
		if filepath.Dir(recording.Path) == here {
			continue
		}
		// A name may hold folders, but its file stays in dir.
		stem := filepath.Join(dir, strings.ReplaceAll(recording.Name, "/", "_"))
		whole, foreign, err := r.comparePair(ctx, samples, i, stem)
		if err != nil {
			return nil, err
		}
		if foreign || used[stem] {
			return nil, fmt.Errorf("%s is taken, and a capture overwrites nothing; choose another folder with --out", stem+sigmf.DataSuffix)
		}
		if used[stem] = true; !whole {
			stems[i] = stem
		}
	}
	if len(stems) == 0 {
		return nil, fmt.Errorf("%s already holds these recordings, and a capture overwrites nothing; choose another folder with --out", dir)
	}
	return stems, nil
}

// comparePair tells whether a recording lies whole at stem, and whether something else does.
func (r *Runner) comparePair(ctx context.Context, samples *dataset.Samples, index int, stem string) (whole, foreign bool, err error) {
	_, noData := os.Lstat(stem + sigmf.DataSuffix)
	if _, noMeta := os.Lstat(stem + sigmf.MetaSuffix); noData != nil && noMeta != nil {
		return false, false, nil //nolint:nilerr // Nothing lies there.
	}
	hash := sha256.New()
	meta, err := r.encode(ctx, samples, index, hash, func(int64) {})
	stored, _ := os.ReadFile(stem + sigmf.MetaSuffix)
	storedHash, _ := store.HashFile(ctx, stem+sigmf.DataSuffix)
	whole = storedHash == hex.EncodeToString(hash.Sum(nil))
	return whole, !bytes.Equal(stored, meta) || noData == nil && !whole, err
}

// encode writes a recording's samples as cf32, and returns their metadata.
func (r *Runner) encode(ctx context.Context, samples *dataset.Samples, index int, to io.Writer, advance func(values int64)) ([]byte, error) {
	recording, hash := samples.Recordings[index], sha512.New()
	var encoded []byte
	err := samples.Scan(ctx, r.Host, index, func(block []float32) error {
		encoded = sampleformat.AppendCF32(encoded[:0], block, recording.Streams)
		advance(int64(len(block)))
		_, err := io.MultiWriter(to, hash).Write(encoded)
		return err
	})
	return store.JSON(sigmf.Describe(recording, hex.EncodeToString(hash.Sum(nil)))), err
}

func (r *Runner) writePair(ctx context.Context, samples *dataset.Samples, index int, stem string, task *progress.Task) error {
	file, err := renameio.NewPendingFile(stem+sigmf.DataSuffix, renameio.WithTempDir(filepath.Dir(stem)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // It only tidies up after an error that is already on its way.
	meta, err := r.encode(ctx, samples, index, file, task.Add)
	if err != nil {
		return err
	}
	// The metadata comes first, so that samples never lie there without their simulated mark.
	if err := store.WriteFile(stem+sigmf.MetaSuffix, meta); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
