package recfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/sdk"
)

// The endings of a POWDER pair's two files.
const (
	powderData = ".bin"
	powderMeta = ".json"
)

var errNotPowder = errors.New("is not a POWDER sidecar; copy it again from the download")

// ReadPowder reads a POWDER sidecar. It looks like SigMF, but `captures` and `annotations` are
// objects, and most numbers are strings. Samples is the count that it states.
func ReadPowder(path string) (sdk.Recording, error) {
	var text json.RawMessage
	sidecar, err := onDisk(path)
	if err == nil {
		err = sidecar.decode(&text)
	}
	if err != nil {
		return sdk.Recording{}, err
	}
	var file struct {
		Global   sigmf.Global
		Captures struct {
			CenterHz sigmf.Number `json:"core:center_frequency"`
			Day      sigmf.Number `json:"core:day"`
			Set      sigmf.Number `json:"core:set"`
		}
		Annotations struct {
			Samples     sigmf.Number `json:"core:sample_count"`
			Protocol    string       `json:"core:protocol"`
			Transmitter struct {
				Location string `json:"core:location"`
			}
		}
	}
	err = json.Unmarshal(text, &file)
	if file.Global.Datatype == "" {
		return sdk.Recording{}, fmt.Errorf("%s %w", filepath.Base(path), errNotPowder)
	} else if err != nil {
		return sdk.Recording{}, fmt.Errorf("its metadata, %s, is not in POWDER's form (%w); mend it or copy it again", filepath.Base(path), err)
	}
	labels := sdk.Labels{
		"protocol":    strings.TrimSpace(file.Annotations.Protocol),
		"transmitter": strings.TrimSpace(file.Annotations.Transmitter.Location),
		"day":         strconv.Itoa(int(file.Captures.Day)),
		"set":         strconv.Itoa(int(file.Captures.Set)),
	}
	maps.DeleteFunc(labels, func(_, value string) bool { return value == "" || value == "0" })
	return sdk.Recording{
		Format: file.Global.Datatype, Samples: int64(file.Annotations.Samples), Streams: 1, Labels: labels, Simulated: file.Global.Simulated,
		SampleRateHz: float64(file.Global.SampleRateHz), CenterHz: float64(file.Captures.CenterHz), Sidecars: []string{path},
	}, nil
}
