package monitor

import (
	"context"
	"errors"
	"fmt"
	"io"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
)

// storedInput reads a file or a pipe from start to end, and skips nothing.
type storedInput struct {
	name   string
	format Format
	// open returns what fills out with the next samples, and counts them. Fewer than fit mean the end.
	open  func(ctx context.Context, notice noticeFunc) func(out []float32) (int, error)
	close func()
}

// newStored refuses a description that does not suffice with an [sdk.ConfigError].
func newStored(recording sdk.Recording, stated Stated) (*storedInput, sampleformat.Format, error) {
	codec, err := sampleformat.Parse(recording.Format)
	if err != nil {
		return nil, codec, sdk.ConfigErrorf("", "%v", err)
	}
	if recording.SampleRateHz == 0 {
		return nil, codec, sdk.ConfigErrorf("", "%s states no sample rate, which the times of events need; give --rate", recording.Name)
	}
	origins, err := originsOf(recording, stated)
	return &storedInput{name: recording.Name, close: func() {}, format: Format{
		SampleRateHz: recording.SampleRateHz, Streams: recording.Streams, Simulated: recording.Simulated,
		datatype: codec.String(), step: codec.Step(), origins: origins,
	}}, codec, err
}

// File returns the input that reads a recording.
func File(recording sdk.Recording, stated Stated) (Input, error) {
	input, _, err := newStored(recording, stated)
	if err != nil {
		return nil, err
	}
	file, err := samplefile.New(recording)
	if err != nil {
		return nil, err
	}
	if input.close = file.Unmap; recording.Layout == nil {
		input.format.path = recording.Path
	}
	input.open = func(ctx context.Context, _ noticeFunc) func([]float32) (int, error) {
		const heldSamples = 1 << 23
		at, width := int64(0), 2*recording.Streams
		return func(out []float32) (int, error) {
			count := min(int64(len(out)/width), recording.Samples-at)
			if (at+count)/heldSamples > at/heldSamples {
				file.Shed()
			}
			if ctx.Err() != nil {
				return 0, nil //nolint:nilerr // The user ended the input.
			}
			at += count
			return int(count), file.Read(ctx, at-count, out[:int(count)*width])
		}
	}
	return input, nil
}

// Bytes returns the input that reads a pipe's raw samples, which a recording describes.
func Bytes(pipe io.Reader, recording sdk.Recording, stated Stated) (Input, error) {
	input, codec, err := newStored(recording, stated)
	if err != nil {
		return nil, err
	}
	input.open = func(ctx context.Context, notice noticeFunc) func([]float32) (int, error) {
		// A read from standard input cannot be cancelled, but one from this pipe can.
		from, to := io.Pipe()
		context.AfterFunc(ctx, func() { _ = to.Close() })
		go func() {
			_, err := io.Copy(to, pipe)
			to.CloseWithError(err)
		}()
		width, size := 2*recording.Streams, codec.Size()*recording.Streams
		raw := make([]byte, chunkSize(recording.Streams)/width*size)
		return func(out []float32) (int, error) {
			n, err := io.ReadFull(from, raw[:len(out)/width*size])
			if codec.Decode(out[:n/size*width], raw, recording.Streams); n%size != 0 && ctx.Err() == nil {
				notice("%s ended inside a sample; check that its format is %s", recording.Name, codec)
			}
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				err = nil
			}
			return n / size, err
		}
	}
	return input, nil
}

func (s *storedInput) Knows() (time, frequency bool) {
	time, frequency = true, true
	for _, o := range s.format.origins {
		time, frequency = time && !o.Time.IsZero(), frequency && o.CenterHz != 0
	}
	return time, frequency
}

func (s *storedInput) Open(context.Context) (Format, error) { return s.format, nil }

func (s *storedInput) Close() error {
	s.close()
	return nil
}

func (s *storedInput) read(ctx context.Context, q *queue, notice noticeFunc) error {
	next, width, coming := s.open(ctx, notice), 2*s.format.Streams, s.format.origins
	samples := make([]float32, chunkSize(s.format.Streams))
	for at := int64(0); ; {
		if len(coming) > 0 && coming[0].Sample == at {
			q.begin(coming[0])
			coming = coming[1:]
		}
		wanted := len(samples) / width
		if len(coming) > 0 {
			wanted = int(min(int64(wanted), coming[0].Sample-at))
		}
		n, err := next(samples[:wanted*width])
		if err != nil {
			return fmt.Errorf("reading %s: %w", s.name, err)
		}
		if !dataset.Finite(samples[:n*width]) {
			return fmt.Errorf("%s has a NaN or infinite sample between %d and %d, read as %s; check its format", s.name, at, at+int64(n), s.format.datatype)
		}
		q.write(samples[:n*width])
		if at += int64(n); at == 0 && ctx.Err() == nil {
			return fmt.Errorf("%s ended before its first sample; check the program that writes it", s.name)
		} else if n < wanted {
			return nil
		}
	}
}
