// Package recfile finds recordings on disk, and reads what their sidecars say.
package recfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/internal/textfile"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// Stated is what the user says of a file. Zero values say nothing.
type Stated struct {
	Format       string
	SampleRateHz float64
	Streams      int
	Labels       sdk.Labels
}

// Open describes the recording in a data file, all but its Name. A stated rate or label wins over
// the sidecar's; a stated format or stream count must agree with it. The doubts are phrases on
// where the sidecar was not followed.
func Open(path string, stated Stated) (recording sdk.Recording, doubts []string, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return recording, nil, fmt.Errorf("%s does not exist; put the samples beside their metadata", path)
	} else if err != nil {
		return recording, nil, err
	}
	sidecar, size, err := describe(path, info.Size())
	recording = sidecar
	if err == nil {
		err = overlay(&recording, path, stated)
	}
	if err == nil {
		err = measure(&recording, size)
	}
	if err != nil {
		return recording, nil, fmt.Errorf("%s: %w", path, err)
	}
	if sidecar.SampleRateHz != 0 && sidecar.SampleRateHz != recording.SampleRateHz {
		doubts = append(doubts, fmt.Sprintf("is taken as %s, though its metadata says %s", words.Rate(recording.SampleRateHz), words.Rate(sidecar.SampleRateHz)))
	}
	if sidecar.Samples != 0 && sidecar.Samples != recording.Samples {
		doubts = append(doubts, fmt.Sprintf("has %s, though its metadata says %d", words.Count(recording.Samples, "sample"), sidecar.Samples))
	}
	recording.Path = path
	return recording, doubts, nil
}

// describe returns what a data file's sidecar says, if it has one, and how many of the file's bytes count.
func describe(path string, size int64) (sdk.Recording, int64, error) {
	if strings.HasSuffix(path, sigmf.DataSuffix) {
		return describeSigMF(stem(path)+sigmf.MetaSuffix, size)
	}
	if filepath.Ext(path) != powderData {
		return sdk.Recording{}, size, nil
	}
	sidecar, err := ReadPowder(stem(path) + powderMeta)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errNotPowder) {
		return sdk.Recording{}, size, nil
	}
	return sidecar, size, err
}

func overlay(r *sdk.Recording, path string, stated Stated) error {
	name := cmp.Or(r.Format, stated.Format, formatInName(path))
	if name == "" {
		return errors.New("nothing says what its samples are; give `format` in the spec or --format on the command line (cf32, cf64, ci16, ci8 for HackRF, cu8 for RTL-SDR)")
	}
	format, err := sampleformat.Parse(name)
	if err != nil {
		return err
	}
	if other, _ := sampleformat.Parse(stated.Format); stated.Format != "" && other != format {
		return fmt.Errorf("its metadata gives the format %s, not %s; leave the format out, or mend the metadata", format, stated.Format)
	}
	if r.Streams != 0 && stated.Streams != 0 && r.Streams != stated.Streams {
		return fmt.Errorf("its metadata gives %d streams, not %d; leave the count out, or mend the metadata", r.Streams, stated.Streams)
	}
	r.Format = format.String()
	r.Streams = cmp.Or(r.Streams, stated.Streams, 1)
	r.SampleRateHz = cmp.Or(stated.SampleRateHz, r.SampleRateHz)
	r.Labels = r.Labels.With(stated.Labels)
	return nil
}

// measure counts the samples in a file of size bytes, and cuts the segments to them.
func measure(r *sdk.Recording, size int64) error {
	format, _ := sampleformat.Parse(r.Format) // overlay wrote it.
	frame := int64(format.Size() * r.Streams)
	if size == 0 {
		return errors.New("the file is empty; remove it or copy it again")
	}
	if size%frame != 0 {
		return fmt.Errorf("its %d bytes are not a whole number of %d-byte samples (%s); check the format, and that the file was copied whole", size, frame, r.Format)
	}
	r.Samples = size / frame
	end := int64(0)
	for i := range r.Segments {
		segment := &r.Segments[i]
		if segment.Start < end || segment.Start >= r.Samples {
			return fmt.Errorf("its metadata starts a stretch at sample %d, outside %d to %d; check that the file was copied whole", segment.Start, end, r.Samples-1)
		}
		segment.Samples = min(segment.Samples, r.Samples-segment.Start)
		end = segment.Start + segment.Samples
	}
	return nil
}

// formatInName returns the complex SigMF type that a file's ending spells out, as in "a.cf32".
func formatInName(path string) string {
	ending := strings.TrimPrefix(filepath.Ext(path), ".")
	if _, err := sampleformat.Parse(ending); err != nil || ending[0] != 'c' {
		return ""
	}
	return ending
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func readJSON(path string, into any) error {
	text, err := textfile.Read(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("its metadata, %s, cannot be read (%w); mend it or copy it again", filepath.Base(path), err)
	}
	return nil
}
