package execute

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
)

// identify hashes a corpus's files, and refuses one with a sample that is not finite.
func (p *Plan) identify(ctx context.Context, c *corpus) error {
	c.fileHashes, c.sampleHashes = make([]string, len(c.Recordings)), make([]string, len(c.Recordings))
	if c.served() {
		// The samples that a plugin serves follow from its configuration, its files and the seed.
		source, err := p.identifyPlugin(ctx, c.source, c.spec, spec.Path{"source"}, true)
		c.digest = store.Digest(c.Recordings, c.spec.Portable["source"], c.spec.Seed, source.Portable().Files)
		return err
	}
	var total int64
	portable := slices.Clone(c.Recordings)
	for i := range portable {
		total, portable[i].Path = total+portable[i].Samples, ""
	}
	task := p.Progress.Start("reading the recordings", total)
	defer task.End()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, recording := range c.Recordings {
		group.Go(func() (err error) {
			defer task.Add(recording.Samples)
			if c.fileHashes[i], err = p.cache.HashFile(ctx, recording.Path); err != nil {
				return err
			}
			c.sampleHashes[i], err = p.cache.Remember(store.Digest(c.fileHashes[i], recording.Format), func() (string, error) {
				return p.hashSamples(ctx, recording, c.fileHashes[i])
			})
			return err
		})
	}
	err := group.Wait()
	c.digest = store.Digest(portable, c.fileHashes)
	return c.spec.Blame("source", err)
}

// hashSamples returns the hash that a file would have as cf32_le, by which a converted copy is known.
func (p *Plan) hashSamples(ctx context.Context, recording sdk.Recording, fileHash string) (string, error) {
	samples, err := dataset.OpenFiles([]sdk.Recording{recording})
	if err != nil {
		return "", err
	}
	defer samples.Close()
	converted, hash := recording.Format != "cf32_le", sha256.New()
	var encoded []byte
	err = samples.Scan(ctx, p.Host, 0, func(block []float32) error {
		if !dataset.Finite(block) {
			return sdk.ConfigErrorf("", "%s has NaN or infinite samples as %s; check its format, or leave it out", recording.Path, recording.Format)
		}
		if converted {
			encoded = sampleformat.AppendCF32(encoded[:0], block, recording.Streams)
			hash.Write(encoded)
		}
		return nil
	})
	if converted {
		return hex.EncodeToString(hash.Sum(nil)), err
	}
	return fileHash, err
}
