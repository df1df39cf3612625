package dataset

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/sdk"
)

// Samples reads recordings. It maps plain files, and asks the source for all other samples.
// It serves one goroutine at a time, or one for each recording that lies in files.
type Samples struct {
	Recordings []sdk.Recording
	// Source is nil if the recordings are files that were described before.
	Source *host.Source
	files  []*samplefile.Reader
}

// Open opens a source, and checks that what it describes is sound. Close it when done.
func Open(ctx context.Context, h *host.Host, source spec.Plugin, seed uint64) (*Samples, error) {
	opened, err := h.OpenSource(ctx, source.Use, seed)
	if err != nil {
		return nil, err
	}
	s := &Samples{Recordings: opened.Recordings, Source: opened}
	if err := s.check(); err != nil {
		opened.Release()
		return nil, fmt.Errorf("%s: %w", opened.Entry(), err)
	}
	return s, nil
}

// OpenFiles opens recordings that a source has described, and that are plain files. Close them when done.
func OpenFiles(recordings []sdk.Recording) (*Samples, error) {
	s := &Samples{Recordings: recordings}
	return s, s.check()
}

// Open opens the data set's recordings for reading. Close them when done.
func (d *Data) Open(ctx context.Context, h *host.Host) (*Samples, error) {
	if d.Recordings[0].Path != "" {
		return OpenFiles(d.Recordings)
	}
	s, err := Open(ctx, h, d.spec.Source, d.spec.Seed)
	if err == nil && !reflect.DeepEqual(s.Recordings, d.Recordings) {
		s.Close()
		return nil, fmt.Errorf("%s gives other recordings than it did at the start; run again", s.Source.Entry())
	}
	return s, err
}

// check also readies the files.
func (s *Samples) check() (err error) {
	if len(s.Recordings) == 0 {
		return errors.New("it gave no recording")
	}
	s.files = make([]*samplefile.Reader, len(s.Recordings))
	names := map[string]bool{}
	for i, r := range s.Recordings {
		end := int64(0)
		overlap := slices.ContainsFunc(r.Segments, func(segment sdk.Segment) bool {
			before := end
			end = segment.Start + segment.Samples
			return segment.Start < before || segment.Samples < 0
		})
		switch {
		case r.Name == "" || names[r.Name]:
			return fmt.Errorf("the name %q of recording %d is empty or not unique", r.Name, i)
		case r.Samples < 1 && len(r.Faults) == 0 || r.Streams < 1:
			return fmt.Errorf("recording %s has no samples or no streams", r.Name)
		case overlap || end > r.Samples:
			return fmt.Errorf("the segments of recording %s overlap, or lie outside it", r.Name)
		case (r.Path == "") != s.served():
			return errors.New("some of its recordings have a path, and some have none")
		case r.Path != "":
			if s.files[i], err = samplefile.New(r); err != nil {
				return fmt.Errorf("recording %s: %w", r.Name, err)
			}
		}
		names[r.Name] = true
	}
	return nil
}

func (s *Samples) served() bool { return s.Recordings[0].Path == "" }

// Close unmaps the files, and gives the plugin back to its host.
func (s *Samples) Close() {
	for i := range s.files {
		s.Unmap(i)
	}
	if s.Source != nil {
		s.Source.Release()
	}
}

// Unmap lets go of a recording's file until it is next read.
func (s *Samples) Unmap(recording int) {
	if file := s.files[recording]; file != nil {
		file.Unmap()
	}
}

// Read fills out with the spans, one after another, each with the shape {samples, 2, streams}.
func (s *Samples) Read(ctx context.Context, spans host.Buffer[sdk.Span], out host.Buffer[float32]) error {
	if s.served() {
		return s.Source.Read(ctx, spans, out)
	}
	rest := out.Values
	for _, span := range spans.Values {
		size := int(span.Samples) * 2 * s.Recordings[span.Recording].Streams
		if err := s.files[span.Recording].Read(ctx, span.Offset, rest[:size]); err != nil {
			return err
		}
		rest = rest[size:]
	}
	return context.Cause(ctx)
}

func (s *Samples) notFinite(span sdk.Span) error {
	err := fmt.Errorf("recording %s has a NaN or infinite sample between %d and %d; check its format, or leave it out",
		s.Recordings[span.Recording].Name, span.Offset, span.Offset+int64(span.Samples))
	if s.served() {
		return fmt.Errorf("%s: %w", s.Source.Entry(), err)
	}
	return err
}

// blockValues is the size of the blocks that Scan reads: small enough to stay in the cache.
const blockValues = 1 << 17

// blocksHeld is how many blocks Scan reads before it gives their memory back.
const blocksHeld = 128

// Scan shows a whole recording to visit, block by block, each with the shape {samples, 2, streams}.
func (s *Samples) Scan(ctx context.Context, h *host.Host, recording int, visit func(block []float32) error) error {
	width := 2 * s.Recordings[recording].Streams
	perBlock := max(1, blockValues/width)
	scope := h.NewScope()
	defer scope.Free()
	defer s.Unmap(recording)
	spans, block := host.Alloc[sdk.Span](scope, 1), host.Alloc[float32](scope, perBlock*width)
	if err := scope.Err(); err != nil {
		return err
	}
	for offset, end := int64(0), s.Recordings[recording].Samples; offset < end; offset += int64(perBlock) {
		samples := int(min(int64(perBlock), end-offset))
		spans.Values[0] = sdk.Span{Offset: offset, Recording: int32(recording), Samples: int32(samples)}
		if err := s.Read(ctx, spans, block.First(samples*width)); err != nil {
			return err
		}
		if err := visit(block.Values[:samples*width]); err != nil {
			return err
		}
		if file := s.files[recording]; file != nil && offset/int64(perBlock)%blocksHeld == blocksHeld-1 {
			file.Shed()
		}
	}
	return nil
}
