// Package samplefile reads the samples of a recording that lies in files, by mapping them.
package samplefile

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sort"

	"github.com/edsrzf/mmap-go"
	"golang.org/x/sys/unix"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
)

// Reader reads one recording. It serves one goroutine at a time.
type Reader struct {
	path       string
	streams    int
	rowSamples int64
	planes     []plane
	mapped     map[region]mmap.MMap // empty until the first read
}

type plane struct {
	sdk.Plane
	format sampleformat.Format
	region region
}

// New returns the reader of a recording that has a Path. It opens no file yet.
func New(recording sdk.Recording) (*Reader, error) {
	r := &Reader{path: recording.Path, streams: recording.Streams, mapped: map[region]mmap.MMap{}}
	format, err := sampleformat.Parse(recording.Format)
	if err != nil {
		return nil, err
	}
	layout := sdk.Layout{Planes: []sdk.Plane{Interleaved(format, recording.Streams, 0)}}
	if recording.Layout != nil {
		layout = *recording.Layout
	}
	r.rowSamples = layout.RowSamples
	for _, p := range layout.Planes {
		if format, err = sampleformat.Parse(p.Format); err != nil {
			return nil, err
		}
		if p.FirstStream < 0 || p.Streams < 1 || p.FirstStream+p.Streams > r.streams {
			return nil, fmt.Errorf("a plane of its layout lies outside its %d streams", r.streams)
		}
		r.planes = append(r.planes, plane{p, format, region{beside(r.path, p.File), p.Packed}})
	}
	return r, nil
}

// Interleaved is the plane of streams that interleave sample by sample, from a byte offset on.
func Interleaved(format sampleformat.Format, streams int, offset int64) sdk.Plane {
	size := int64(format.Size())
	return sdk.Plane{Format: format.String(), Streams: streams, Offset: offset, SampleStride: size * int64(streams), StreamStride: size}
}

// Files lists every file that a recording's samples or checksums depend on, Path first.
func Files(recording sdk.Recording) []string {
	var others []string
	if recording.Layout != nil {
		for _, p := range recording.Layout.Planes {
			others = append(others, p.File)
		}
	}
	for _, checksum := range recording.Checksums {
		others = append(others, checksum.File)
	}
	slices.Sort(others)
	files := []string{recording.Path}
	for _, file := range slices.Compact(others) {
		if file != "" {
			files = append(files, beside(recording.Path, file))
		}
	}
	return files
}

func beside(path, file string) string {
	if file == "" {
		return path
	}
	return filepath.Join(filepath.Dir(path), file)
}

// Read fills out, which has the shape {samples, 2, streams}, from a sample on.
func (r *Reader) Read(ctx context.Context, sample int64, out []float32) error {
	if len(r.planes) > 1 || r.planes[0].Streams < r.streams || !r.planes[0].isInterleaved() {
		clear(out)
	}
	for i := range r.planes {
		p := &r.planes[i]
		memory := r.mapped[p.region]
		if memory == nil {
			var err error
			if memory, err = p.region.open(ctx); err != nil {
				return err
			}
			r.mapped[p.region] = memory
		}
		if err := r.readPlane(p, memory, sample, out); err != nil {
			return err
		}
	}
	return nil
}

func (r *Reader) readPlane(p *plane, memory []byte, sample int64, out []float32) (err error) {
	// Reading past the end of a file that has shrunk is a memory fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("%s became shorter or unreadable while in use; restore it, and run again", p.region.path)
		}
	}()
	for width := int64(2 * r.streams); len(out) > 0; {
		offset, count := r.locate(p, sample, int64(len(out))/width)
		if run := out[:count*width]; len(r.planes) == 1 && p.Streams == r.streams && p.isInterleaved() {
			p.format.Decode(run, memory[offset:][:count*p.SampleStride], r.streams)
		} else {
			p.scatter(run, memory[offset:], r.streams)
		}
		sample, out = sample+count, out[count*width:]
	}
	return nil
}

// locate gives a sample's byte offset, and how many samples from it on, up to most, are evenly spaced.
func (r *Reader) locate(p *plane, sample, most int64) (offset, count int64) {
	offset, count = p.Offset, most
	next := sort.Search(len(p.Skips), func(i int) bool { return p.Skips[i].Sample > sample })
	if next > 0 {
		offset += p.Skips[next-1].Bytes
	}
	if next < len(p.Skips) {
		count = min(count, p.Skips[next].Sample-sample)
	}
	if r.rowSamples > 0 {
		offset += sample / r.rowSamples * p.RowStride
		sample %= r.rowSamples
		count = min(count, r.rowSamples-sample)
	}
	return offset + sample*p.SampleStride, count
}

func (p *plane) isInterleaved() bool {
	size := int64(p.format.Size())
	return !p.Quadrature && !p.Unscaled && p.SampleStride == size*int64(p.Streams) && (p.Streams == 1 || p.StreamStride == size)
}

// scatter puts the plane's values, which start raw, in their places in out.
func (p *plane) scatter(out []float32, raw []byte, streams int) {
	const batch = 256
	var (
		gathered [batch * 16]byte
		values   [batch * 2]float32
	)
	size, parts, width := p.format.Size(), 1, 2*streams
	if p.format.IsComplex() {
		parts = 2
	}
	first := p.FirstStream
	if p.Quadrature {
		first += streams
	}
	for done, samples := 0, len(out)/width; done < samples; done += batch {
		count := min(batch, samples-done)
		for s := range p.Streams {
			from := raw[int64(done)*p.SampleStride+int64(s)*p.StreamStride:]
			if p.SampleStride != int64(size) {
				for t := range count {
					copy(gathered[t*size:], from[int64(t)*p.SampleStride:][:size])
				}
				from = gathered[:]
			}
			if p.Unscaled {
				p.format.Unscaled(values[:count*parts], from)
			} else {
				p.format.Components(values[:count*parts], from)
			}
			for t := range count {
				for part := range parts {
					out[(done+t)*width+part*streams+first+s] = values[t*parts+part]
				}
			}
		}
	}
}

// Shed gives back the memory of what has been read, so that one pass over a huge file needs little.
func (r *Reader) Shed() {
	for _, memory := range r.mapped {
		_ = unix.Madvise(memory, unix.MADV_DONTNEED) // It is only advice.
	}
}

// Unmap lets go of the files until the next read.
func (r *Reader) Unmap() {
	for _, memory := range r.mapped {
		_ = memory.Unmap() // A read-only mapping has nothing to lose.
	}
	clear(r.mapped)
}
