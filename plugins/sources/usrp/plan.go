package usrp

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/recfile"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/sdk"
)

// take is one recording: as it lies on disk if it is complete, and else as it is planned.
type take struct {
	sdk.Recording
	// settings is all that decides what the radio is asked for. Its hash ends the file's name, so that
	// recordings with other settings lie side by side.
	settings json.RawMessage
	// centerField is where the spec gives its frequency.
	centerField string
	sent        waveform.Wideband

	// meta and stored, a count of samples, tell what is on disk.
	meta     sigmf.Meta
	stored   int64
	complete bool
}

func (t *take) metaPath() string {
	return strings.TrimSuffix(t.Path, sigmf.DataSuffix) + sigmf.MetaSuffix
}

// survey lists the recordings that a request calls for, and looks for each on disk.
func survey(req sdk.OpenRequest) (config, []*take, error) {
	c, err := decodeConfig(req.Config)
	if err != nil {
		return c, nil, err
	}
	var takes []*take
	if c.Transmit != nil {
		takes = c.planBursts(req.Dir, req.Seed)
	} else if takes, err = c.planGroups(req.Dir); err != nil {
		return c, nil, err
	}
	for _, t := range takes {
		if err := t.look(); err != nil {
			return c, nil, fmt.Errorf("%w. Nothing is recorded over it: move it away to have it made again", err)
		}
	}
	return c, takes, nil
}

func (c config) planGroups(dir string) ([]*take, error) {
	groups := c.Recordings
	if groups == nil {
		groups = []group{{Name: "capture", Count: 1}}
	}
	var takes []*take
	taken := map[string]bool{}
	for i, g := range groups {
		own, field := c, "centerHz"
		if g.CenterHz != 0 {
			own.CenterHz, field = g.CenterHz, fmt.Sprintf("recordings[%d].centerHz", i)
		}
		settings := own.settings(g.Labels, 0)
		for index := range g.Count {
			name := fmt.Sprintf("%s-%d", g.Name, index)
			if taken[name] {
				return nil, sdk.ConfigErrorf(fmt.Sprintf("recordings[%d].name", i), "%q is taken; give each entry its own name", g.Name)
			}
			taken[name] = true
			t := own.plan(filepath.Join(dir, name), settings)
			t.Name, t.Labels, t.centerField = name, g.Labels, field
			takes = append(takes, t)
		}
	}
	return takes, nil
}

// planBursts gives a waveform the same name at every gain, so that one split holds for all.
func (c config) planBursts(dir string, seed uint64) []*take {
	var takes []*take
	settings, gain := c.settings(nil, seed), strconv.FormatFloat(c.Transmit.GainDB, 'f', -1, 64)
	for _, sent := range c.Transmit.Widebands(c.Transmit.Waveforms, c.CenterHz, 0) {
		t := c.plan(filepath.Join(dir, sent.Name+"_"+gain+"dB"), settings)
		t.Name, t.Labels, t.sent = sent.Name, sent.Labels(), sent
		t.Samples, t.Segments = leadIn+c.Samples, []sdk.Segment{{Start: leadIn, Samples: c.Samples}}
		takes = append(takes, t)
	}
	return takes
}

func (c config) plan(stem string, settings json.RawMessage) *take {
	hash := sha256.Sum256(settings)
	return &take{settings: settings,
		Path: fmt.Sprintf("%s_%x%s", stem, hash[:4], sigmf.DataSuffix), Format: "cf32_le", Samples: c.Samples, Streams: len(c.Channels),
		SampleRateHz: c.SampleRateHz, CenterHz: c.CenterHz, Simulated: c.simulated()}
}

// settings leaves out how many recordings there are, so that a study can grow.
func (c config) settings(labels sdk.Labels, seed uint64) json.RawMessage {
	c.BufferSeconds, c.Recordings = 0, nil
	if c.Transmit != nil {
		c.Transmit = new(*c.Transmit)
		c.Transmit.Waveforms = 0
	}
	text, _ := json.Marshal(struct { // It holds only what came from JSON.
		config
		Labels sdk.Labels `json:"labels,omitempty"`
		Seed   uint64     `json:"seed,omitzero"`
	}{c, labels, seed})
	return text
}

// look finds out how much of a take is on disk.
func (t *take) look() error {
	info, err := os.Stat(t.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if t.meta, err = recfile.ReadSigMF(t.metaPath()); err != nil {
		return fmt.Errorf("%s: %w", t.Path, err)
	}
	if radio := t.meta.Global.Radio; radio == nil || !sameJSON(radio.Settings, t.settings) || int(t.meta.Global.Channels) != t.Streams {
		return fmt.Errorf("%s was not made with these settings", t.Path)
	}
	t.stored = recfile.CutShort(&t.meta, info.Size()) / int64(8*t.Streams)
	sent := t.meta.Global.Radio.Sent
	switch isBurst := t.sent.Name != ""; {
	case t.stored > t.Samples || isBurst && t.stored < t.Samples:
		return fmt.Errorf("%s has %d samples, and should have %d", t.Path, t.stored, t.Samples)
	case t.stored > 0 && len(t.meta.Captures) == 0 || isBurst && sent == nil:
		return fmt.Errorf("%s has lost part of its metadata", t.Path)
	case t.stored < t.Samples:
		return nil
	}
	opened, err := recfile.Open(t.Path, recfile.Stated{})
	if err != nil {
		return err
	}
	found := opened[0].Recording
	found.Name, found.Simulated = t.Name, cmp.Or(found.Simulated, t.Simulated)
	t.Recording, t.complete = found, true
	return nil
}

func sameJSON(a, b json.RawMessage) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}
