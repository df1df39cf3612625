package monitor

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/sdk"
)

// metadata is a SigMF file whose annotations are events. They come last.
type metadata struct {
	Global struct {
		sigmf.Global
		MetadataOnly bool `json:"core:metadata_only,omitempty"`
	} `json:"global"`
	Captures    []capture    `json:"captures"`
	Annotations []annotation `json:"annotations"`
}

type annotation struct {
	sigmf.Annotation
	Label     string `json:"core:label"`
	Comment   string `json:"core:comment,omitempty"`
	Generator string `json:"core:generator"`
	Event     Event  `json:"rf_exp:event"`
}

func newMetadata(format Format, origins []origin) metadata {
	m := metadata{Annotations: []annotation{}}
	m.Global.Global = sigmf.Describe(sdk.Recording{SampleRateHz: format.SampleRateHz, Streams: format.Streams, Simulated: format.Simulated}, "").Global
	for _, o := range origins {
		c := capture{Start: sigmf.Number(o.Sample), CenterHz: sigmf.Number(o.CenterHz)}
		if !o.Time.IsZero() {
			c.Datetime = o.Time.UTC().Format(time.RFC3339Nano)
		}
		m.Captures = append(m.Captures, c)
	}
	return m
}

func annotate(e Event, start, samples int64) annotation {
	a := annotation{Start: sigmf.Number(start), Samples: sigmf.Number(samples), Label: e.Class, Generator: "rf-exp monitor", Event: e}
	if e.Simulated {
		a.Label += " (SIMULATED)"
	}
	if e.Alert != nil {
		a.Comment = *e.Alert
	}
	return a
}

// annotations is a metadata file that is whole after every event. A nil one does nothing.
type annotations struct {
	file *os.File
	// end is where the ending starts, and separator what goes before the next annotation.
	end       int64
	separator string
}

const ending = "\n  ]\n}\n"

func newAnnotations(path string, format Format) (*annotations, error) {
	if path == "" {
		return nil, nil
	}
	m := newMetadata(format, format.origins)
	m.Global.Datatype, m.Global.MetadataOnly = format.datatype, format.path == ""
	if format.path != "" {
		m.Global.Dataset = filepath.Base(format.path)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s is taken, and annotations overwrite nothing; choose another name", path)
	} else if err != nil {
		return nil, err
	}
	a := &annotations{file: file}
	if err := a.append(bytes.TrimSuffix(store.JSON(m), []byte("]\n}\n"))); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	a.separator = "\n    "
	return a, nil
}

func (a *annotations) add(e Event) error {
	if a == nil {
		return nil
	}
	text, err := json.Marshal(annotate(e, e.sample, e.samples))
	if err == nil {
		err = a.append(text)
	}
	a.separator = ",\n    "
	return err
}

func (a *annotations) append(text []byte) error {
	text = append([]byte(a.separator), text...)
	if _, err := a.file.WriteAt(append(text, ending...), a.end); err != nil {
		// On a full disk, the old ending still fits where it was.
		_, _ = a.file.WriteAt([]byte(ending), a.end)
		_ = a.file.Truncate(a.end + int64(len(ending)))
		return err
	}
	a.end += int64(len(text))
	return nil
}

func (a *annotations) close() error {
	if a == nil {
		return nil
	}
	return a.file.Close()
}
