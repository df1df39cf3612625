// Package simulation is the source that needs neither a radio nor a download: it makes Wi-Fi, LTE and
// 5G NR recordings as they are read.
package simulation

import (
	"context"
	_ "embed"
	"reflect"
	"sync"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/waveform"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the source "simulation".
var Plugin = sdk.Plugin{
	Name:    "simulation",
	Summary: "Wi-Fi, LTE and 5G NR from simulated radios, at one antenna or several",
	Schema:  schema + "\n" + waveform.Schema,
	Source:  &source{},
}

// source keeps the latest scene, so that opening it again makes no waveform twice.
type source struct {
	mutex sync.Mutex
	key   sceneKey
	scene *scene
}

// sceneKey is all that decides a scene.
type sceneKey struct {
	config config
	seed   uint64
}

// Open only describes the recordings. The first read of each makes its waveform.
func (s *source) Open(_ context.Context, req sdk.OpenRequest) (sdk.Collection, error) {
	c, err := decodeConfig(req.Config)
	if err != nil {
		return sdk.Collection{}, err
	}
	key, plan := sceneKey{c, req.Seed}, powderScene
	if c.Preset == "field" {
		plan = fieldScene
	} else if c.Preset != "powder" {
		key.config.SNRDB, plan = interval{}, indoorScene // Its signals take the SNR as they are read.
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !reflect.DeepEqual(key, s.key) {
		s.key, s.scene = key, plan(key.config, key.seed)
		for i := range s.scene.recordings {
			s.scene.recordings[i].Continuous = c.WiFi.GapUs == 0 && c.Preset != "field"
		}
	}
	return sdk.Collection{Recordings: s.scene.recordings, Reader: reader{s.scene, c.SNRDB.Min}}, nil
}
