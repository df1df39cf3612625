package monitor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/sdk"
)

// byteInput reads a file or a pipe from start to end, and skips nothing.
type byteInput struct {
	from   io.Reader
	name   string
	format Format
	codec  sampleformat.Format
}

// Bytes returns the input that reads the samples which a recording describes. That of a pipe has no Path.
// A description that does not suffice is an [sdk.ConfigError].
func Bytes(from io.Reader, recording sdk.Recording, stated Stated) (Input, error) {
	codec, err := sampleformat.Parse(recording.Format)
	if err != nil {
		return nil, sdk.ConfigErrorf("", "%v", err)
	}
	if recording.SampleRateHz == 0 {
		return nil, sdk.ConfigErrorf("", "%s states no sample rate, which the times of events need; give --rate", recording.Name)
	}
	origins, err := originsOf(recording, stated)
	return &byteInput{from: from, name: recording.Name, codec: codec, format: Format{
		SampleRateHz: recording.SampleRateHz, Streams: recording.Streams, Simulated: recording.Simulated,
		datatype: codec.String(), path: recording.Path, step: codec.Step(), origins: origins,
	}}, err
}

func (b *byteInput) Knows() (time, frequency bool) {
	time, frequency = true, true
	for _, o := range b.format.origins {
		time, frequency = time && !o.Time.IsZero(), frequency && o.CenterHz != 0
	}
	return time, frequency
}

func (b *byteInput) Open(context.Context) (Format, error) { return b.format, nil }
func (b *byteInput) Close() error                         { return nil }

func (b *byteInput) read(ctx context.Context, q *queue, notice noticeFunc) error {
	// A read from standard input cannot be cancelled, but one from this pipe can.
	from, to := io.Pipe()
	defer from.Close()
	defer context.AfterFunc(ctx, func() { _ = to.Close() })()
	go func() {
		_, err := io.Copy(to, b.from)
		to.CloseWithError(err)
	}()

	streams, coming := b.format.Streams, b.format.origins
	samples, size := make([]float32, wholeSamples(chunkValues, streams)), b.codec.Size()*streams
	raw := make([]byte, len(samples)/(2*streams)*size)
	for at := int64(0); ; {
		if len(coming) > 0 && coming[0].Sample == at {
			q.begin(coming[0])
			coming = coming[1:]
		}
		boundary := int64(math.MaxInt64)
		if len(coming) > 0 {
			boundary = coming[0].Sample
		}
		n, err := io.ReadFull(from, raw[:int(min(int64(len(raw)/size), boundary-at))*size])
		whole := samples[:n/size*2*streams]
		if b.codec.Decode(whole, raw, streams); !dataset.Finite(whole) {
			return fmt.Errorf("%s has a NaN or infinite sample between %d and %d, read as %s; check its format", b.name, at, at+int64(n/size), b.codec)
		}
		q.write(whole)
		at += int64(n / size)
		switch {
		case err == nil:
			continue
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return fmt.Errorf("reading %s: %w", b.name, err)
		case ctx.Err() != nil:
		case at == 0:
			return fmt.Errorf("%s ended before its first sample; check the program that writes it", b.name)
		case n%size != 0:
			notice("%s ended inside a sample; check that its format is %s", b.name, b.codec)
		}
		return nil
	}
}
