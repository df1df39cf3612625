// Package sigmf is the part of SigMF 1.2's metadata that rf-exp reads and writes.
package sigmf

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"rf-exp.example/rf-exp.git/sdk"
)

// The endings of a pair's two files.
const (
	MetaSuffix = ".sigmf-meta"
	DataSuffix = ".sigmf-data"
)

// own declares the keys that start with "rf_exp:". Its version is that of the capture format.
var own = Extension{Name: "rf_exp", Version: "1.0.0", Optional: true}

// Meta is a .sigmf-meta file.
type Meta struct {
	Global      Global       `json:"global"`
	Captures    []Capture    `json:"captures"`
	Annotations []Annotation `json:"annotations"`
}

// Global describes the data file.
type Global struct {
	Version       string      `json:"core:version"`
	Datatype      string      `json:"core:datatype"`
	SampleRateHz  Number      `json:"core:sample_rate,omitempty"`
	Channels      Number      `json:"core:num_channels,omitempty"`
	SHA512        string      `json:"core:sha512,omitempty"`
	Description   string      `json:"core:description,omitempty"`
	Hardware      Text        `json:"core:hw,omitempty"`
	Recorder      string      `json:"core:recorder,omitempty"`
	Dataset       string      `json:"core:dataset,omitempty"`
	Offset        Number      `json:"core:offset,omitempty"`
	TrailingBytes Number      `json:"core:trailing_bytes,omitempty"`
	Extensions    []Extension `json:"core:extensions,omitempty"`

	Labels    sdk.Labels `json:"rf_exp:labels,omitempty"`
	Simulated bool       `json:"rf_exp:simulated,omitempty"`
	Radio     *Radio     `json:"rf_exp:radio,omitempty"`
}

// Extension declares a namespace.
type Extension struct {
	Name     string `json:"name"`
	Version  string `json:"version"`
	Optional bool   `json:"optional"`
}

// CheckVersion refuses a capture that a later rf-exp wrote in a format of its own.
func (g Global) CheckVersion() error {
	major := func(version string) (n int) {
		_, _ = fmt.Sscan(strings.SplitN(strings.TrimPrefix(version, "v"), ".", 2)[0], &n) // What is no number counts as 0.
		return n
	}
	for _, extension := range g.Extensions {
		if extension.Name == own.Name && major(extension.Version) > major(own.Version) {
			return fmt.Errorf("it has capture format %s, and this rf-exp reads up to %s; upgrade rf-exp", extension.Version, own.Version)
		}
	}
	return nil
}

// Capture is a stretch received with one setting. It lasts until the next one starts.
type Capture struct {
	Start       Number  `json:"core:sample_start"`
	GlobalIndex *Number `json:"core:global_index,omitempty"`
	CenterHz    Number  `json:"core:frequency,omitempty"`
	HeaderBytes Number  `json:"core:header_bytes,omitempty"`
	Datetime    Text    `json:"core:datetime,omitempty"`
	// Gap is why samples are missing before this capture.
	Gap string `json:"rf_exp:gap,omitempty"`
}

// Annotation describes a stretch of samples. One that rf-exp wrote for a segment is marked so.
type Annotation struct {
	Start   Number     `json:"core:sample_start"`
	Samples Number     `json:"core:sample_count,omitempty"`
	Label   Text       `json:"core:label,omitempty"`
	Segment bool       `json:"rf_exp:segment,omitempty"`
	Labels  sdk.Labels `json:"rf_exp:labels,omitempty"`
}

// Number is a number as real files write one: 7690000, 7.69E+6 or "7690000".
type Number float64

// UnmarshalJSON reads any of those forms.
func (n *Number) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	value, err := strconv.ParseFloat(strings.Trim(string(data), `" `), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("%s is not a number", data)
	}
	*n = Number(value)
	return nil
}

// Text is a string that only informs, so a file that has something else in its place can still be read.
type Text string

// UnmarshalJSON leaves t empty for all but a string.
func (t *Text) UnmarshalJSON(data []byte) error {
	_ = json.Unmarshal(data, (*string)(t))
	return nil
}

// Datetime gives a time as core:datetime needs it.
func Datetime(t time.Time) Text { return Text(t.UTC().Format("2006-01-02T15:04:05.000000Z")) }
