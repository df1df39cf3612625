package execute

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
)

// identify hashes a corpus's files, and refuses one with a sample that is not finite or a checksum that does not hold.
func (p *Plan) identify(ctx context.Context, c *corpus) error {
	c.fileHashes, c.sampleHashes = make([]string, len(c.Recordings)), make([]string, len(c.Recordings))
	c.others, c.stamps = make([][]results.File, len(c.Recordings)), store.Stamps{}
	if c.served() {
		// The samples that a plugin serves follow from its configuration, its files and the seed.
		source, err := p.identifyPlugin(ctx, c.source, c.spec, spec.Path{"source"}, true)
		for _, file := range source.Files {
			c.stamps.Take(file.Path)
		}
		c.digest = store.Digest(c.Recordings, c.spec.Portable["source"], c.spec.Seed, source.Portable().Files)
		return err
	}
	var total int64
	portable := slices.Clone(c.Recordings)
	for i := range portable {
		total, portable[i].Path, portable[i].Checksums, portable[i].Sidecars = total+portable[i].Samples, "", nil, nil
	}
	task := p.Progress.Start("reading the recordings", total)
	defer task.End()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	// The recordings of an archive share a file.
	hashOf := map[string]func() (string, error){}
	for _, recording := range c.Recordings {
		files := samplefile.Files(recording)
		c.stamps.Take(files...)
		for _, file := range append(files, recording.Sidecars...) {
			hashOf[file] = sync.OnceValues(func() (string, error) { return p.cache.HashFile(ctx, file) })
		}
	}
	for i, recording := range c.Recordings {
		group.Go(func() (err error) {
			defer task.Add(recording.Samples)
			var hashes []string
			for _, file := range append(samplefile.Files(recording), recording.Sidecars...) {
				hash, err := hashOf[file]()
				if err != nil {
					return err
				}
				if hashes = append(hashes, hash); file != recording.Path {
					c.others[i] = append(c.others[i], results.File{Path: file, SHA256: hash})
				}
			}
			c.fileHashes[i] = hashes[0]
			key := store.Digest(hashes, recording.Format, recording.Samples, recording.Streams, recording.Layout, recording.Checksums)
			c.sampleHashes[i], err = p.cache.Remember(key, 8*recording.Samples*int64(recording.Streams), func() (string, error) {
				if err := verify(ctx, recording); err != nil {
					return "", err
				}
				return p.hashSamples(ctx, recording, c.fileHashes[i])
			})
			return err
		})
	}
	err := cmp.Or(group.Wait(), c.stamps.Check())
	c.digest = store.Digest(portable, c.fileHashes, c.sampleHashes)
	return c.spec.Blame("source", err)
}

// verify refuses a recording whose checksums do not hold.
func verify(ctx context.Context, recording sdk.Recording) error {
	faults, err := samplefile.Verify(ctx, recording)
	return cmp.Or(err, refuse(recording, faults))
}

// hashSamples returns the hash that a file would have as cf32_le, by which a converted copy is known.
func (p *Plan) hashSamples(ctx context.Context, recording sdk.Recording, fileHash string) (string, error) {
	samples, err := dataset.OpenFiles([]sdk.Recording{recording})
	if err != nil {
		return "", err
	}
	defer samples.Close()
	converted, hash := recording.Format != "cf32_le" || recording.Layout != nil, sha256.New()
	var encoded []byte
	err = samples.Scan(ctx, p.Host, 0, func(block []float32) error {
		if !dataset.Finite(block) {
			return sdk.ConfigErrorf("", "%s has NaN or infinite samples as %s; check its format, or leave it out", recording.Where(), recording.Format)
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
