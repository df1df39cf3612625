package execute

import (
	"context"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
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

// Capture runs a spec's source alone, and writes its recordings to dir as SigMF pairs. It overwrites nothing.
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
	stems, err := freeStems(samples, dir)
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
	for i, stem := range stems {
		if err := r.writePair(ctx, samples, i, stem, task); err != nil {
			return fmt.Errorf("writing %s: %w", stem+sigmf.DataSuffix, err)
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

// freeStems gives each recording's path in dir, without an ending. No file may have it yet.
func freeStems(samples *dataset.Samples, dir string) ([]string, error) {
	var stems []string
	for _, recording := range samples.Recordings {
		if here, _ := filepath.Abs(dir); filepath.Dir(recording.Path) == here {
			return nil, fmt.Errorf("%s already holds these recordings, and a capture overwrites nothing; choose another folder with --out", dir)
		}
		// A name may hold folders, but its file stays in dir.
		stem := filepath.Join(dir, strings.ReplaceAll(recording.Name, "/", "_"))
		for _, path := range []string{stem + sigmf.DataSuffix, stem + sigmf.MetaSuffix} {
			if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || slices.Contains(stems, stem) {
				return nil, fmt.Errorf("%s is taken, and a capture overwrites nothing; choose another folder with --out", path)
			}
		}
		stems = append(stems, stem)
	}
	return stems, nil
}

func (r *Runner) writePair(ctx context.Context, samples *dataset.Samples, index int, stem string, task *progress.Task) error {
	file, err := renameio.NewPendingFile(stem+sigmf.DataSuffix, renameio.WithTempDir(filepath.Dir(stem)), renameio.WithPermissions(0o644))
	if err != nil {
		return err
	}
	defer file.Cleanup() //nolint:errcheck // It only tidies up after an error that is already on its way.
	recording, hash := samples.Recordings[index], sha512.New()
	var encoded []byte
	err = samples.Scan(ctx, r.Host, index, func(block []float32) error {
		encoded = sampleformat.AppendCF32(encoded[:0], block, recording.Streams)
		task.Add(int64(len(block)))
		_, err := io.MultiWriter(file, hash).Write(encoded)
		return err
	})
	if err != nil {
		return err
	}
	// The metadata comes first, so that samples never lie there without their simulated mark.
	if err := store.WriteFile(stem+sigmf.MetaSuffix, store.JSON(sigmf.Describe(recording, hex.EncodeToString(hash.Sum(nil))))); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
