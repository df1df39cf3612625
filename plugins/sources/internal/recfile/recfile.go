// Package recfile finds recordings on disk, and reads how they are laid out and labelled. Start at [List].
package recfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// mostChannels is far above any receiver array, and keeps sizes from overflowing.
const mostChannels = 1 << 16

// Stated is what the user says of some files: a group of the `files` source, whose schema documents
// the fields. Zero values say nothing.
type Stated struct {
	Format       string
	SampleRateHz float64
	Streams      int
	Labels       sdk.Labels
	Pattern      string
	Table        string
	Annotations  LabelName
	IgnoreHash   []string
	Array        string
	Axes         []Axis
	LabelArrays  map[string]string
}

// LabelName is a name, or empty where the spec has `false`.
type LabelName string

// UnmarshalJSON reads either form.
func (n *LabelName) UnmarshalJSON(data []byte) error {
	if string(data) == "false" {
		return nil
	}
	return json.Unmarshal(data, (*string)(n))
}

// Found is a recording, all but its Name.
type Found struct {
	sdk.Recording
	// Remarks are phrases that follow "it", on how the file was read.
	Remarks []string
}

func (f *Found) remark(format string, args ...any) {
	f.Remarks = append(f.Remarks, fmt.Sprintf(format, args...))
}
func (f *Found) fault(format string, args ...any) {
	f.Faults = append(f.Faults, fmt.Sprintf(format, args...))
}

// openers read the files that describe themselves, by their endings.
var openers = map[string]func(part, Stated) ([]Found, error){
	sigmf.MetaSuffix: func(p part, s Stated) ([]Found, error) { return one(openPair(onDisk, p, s)) },
	collectionSuffix: func(p part, s Stated) ([]Found, error) { return one(openCollection(onDisk, p, s)) },
	".sigmf":         openArchive,
	".npy":           arraysOpener(npyArrays),
	".npz":           arraysOpener(npzArrays),
	".mat":           arraysOpener(matArrays),
	".wav":           func(p part, _ Stated) ([]Found, error) { return one(openWAV(p)) },
}

func one(found Found, err error) ([]Found, error) { return []Found{found}, err }

// Open describes the recordings in a file. A stated rate wins over the file's; a stated format or
// stream count must agree with it. Only [List] adds the stated labels.
func Open(path string, stated Stated) (found []Found, err error) {
	entry, err := onDisk(entryOf(path))
	switch open := openers[ending(entry.path)]; {
	case errors.Is(err, fs.ErrNotExist) && strings.HasSuffix(path, sigmf.DataSuffix):
		err = fmt.Errorf("its metadata, %s, is missing; put it beside the samples", filepath.Base(entryOf(path)))
	case err != nil:
	case entry.size == 0:
		err = errors.New("the file is empty; remove it or copy it again")
	case open != nil:
		found, err = open(entry, stated)
	default:
		found, err = one(openRaw(entry, stated))
	}
	for i := 0; err == nil && i < len(found); i++ {
		err = found[i].overlay(stated)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return found, nil
}

func (f *Found) overlay(stated Stated) error {
	if other, _ := sampleformat.Parse(stated.Format); stated.Format != "" && other.String() != f.Format {
		return fmt.Errorf("its metadata gives the format %s, not %s; leave the format out, or mend the metadata", f.Format, stated.Format)
	}
	if stated.Streams != 0 && f.Streams != stated.Streams {
		return fmt.Errorf("its metadata gives %s, not %d; leave the count out, or mend the metadata", words.Count(f.Streams, "stream"), stated.Streams)
	}
	if f.SampleRateHz != 0 && stated.SampleRateHz != 0 && f.SampleRateHz != stated.SampleRateHz {
		f.remark("is taken as %s, though its metadata says %s", words.Rate(stated.SampleRateHz), words.Rate(f.SampleRateHz))
	}
	f.SampleRateHz = cmp.Or(stated.SampleRateHz, f.SampleRateHz)
	return nil
}

// openRaw describes a file of bare samples, with its POWDER sidecar if it has one.
func openRaw(data part, stated Stated) (f Found, err error) {
	if filepath.Ext(data.path) == powderData {
		f.Recording, err = ReadPowder(stem(data.path) + powderMeta)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errNotPowder) {
			return f, err
		}
	}
	name := cmp.Or(f.Format, stated.Format, formatInName(data.path))
	if name == "" {
		return f, errors.New("nothing says what its samples are; give `format` in the spec or --format on the command line (cf32, cf64, ci16, ci8 for HackRF, cu8 for RTL-SDR)")
	}
	format, err := sampleformat.Parse(name)
	if err != nil {
		return f, err
	}
	f.Path, f.Format, f.Streams = data.path, format.String(), cmp.Or(f.Streams, stated.Streams, 1)
	frame, said := int64(format.Size()*f.Streams), f.Samples
	if f.Samples = data.size / frame; said != 0 && said*frame != data.size {
		f.fault("%s", SizeFault(data.size, said, format))
	} else if data.size%frame != 0 {
		return f, errors.New(partSample(data.size, frame, f.Format))
	}
	return f, nil
}

// SizeFault is the phrase for a file that has not the size of its stated samples.
func SizeFault(size, samples int64, format sampleformat.Format) string {
	text := fmt.Sprintf("it has %d bytes, but its metadata gives %d samples of %s, which are %d bytes; ", size, samples, format, samples*int64(format.Size()))
	if size == 16*samples && format.Size() == 8 {
		return text + "if they are complex128, set core:datatype to cf64_le"
	}
	return text + "copy it again, or mend core:sample_count"
}

func partSample(size, frame int64, format string) string {
	return fmt.Sprintf("its %d bytes are not a whole number of %d-byte samples (%s); check the format, and that the file was copied whole", size, frame, format)
}

// formatInName returns the complex SigMF type that a file's ending spells out, as in "a.cf32".
func formatInName(path string) string {
	name := strings.TrimPrefix(filepath.Ext(path), ".")
	if _, err := sampleformat.Parse(name); err != nil || name[0] != 'c' {
		return ""
	}
	return name
}

func stem(path string) string   { return strings.TrimSuffix(path, filepath.Ext(path)) }
func ending(path string) string { return strings.ToLower(filepath.Ext(path)) }
