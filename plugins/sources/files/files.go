// Package files is the source for users' own recordings.
package files

import (
	"context"
	_ "embed"
	"fmt"
	"path/filepath"
	"strings"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/recfile"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the source `files`.
var Plugin = sdk.Plugin{Name: "files", Summary: "Reads raw I/Q files and SigMF pairs, with labels from the spec", Schema: schema, Source: source{}}

type source struct{}

func (source) Open(_ context.Context, req sdk.OpenRequest) (sdk.Collection, error) {
	var config struct {
		Recordings []struct {
			Path string
			recfile.Stated
		}
	}
	if err := req.Config.Decode(&config); err != nil {
		return sdk.Collection{}, err
	}
	var recordings []sdk.Recording
	listed := map[string]bool{}
	for i, group := range config.Recordings {
		field := fmt.Sprintf("recordings[%d].path", i)
		paths, err := recfile.Find(group.Path)
		if err != nil {
			return sdk.Collection{}, sdk.ConfigErrorf(field, "%v", err)
		}
		for _, path := range paths {
			if listed[path] {
				return sdk.Collection{}, sdk.ConfigErrorf(field, "%s is named twice; name each recording once", path)
			}
			listed[path] = true
			recording, err := recfile.Open(path, group.Stated)
			if err != nil {
				return sdk.Collection{}, sdk.ConfigErrorf(field, "%v", err)
			}
			recordings = append(recordings, recording)
		}
	}
	name(recordings)
	return sdk.Collection{Recordings: recordings}, nil
}

// name gives each recording the shortest end of its path that no other shares: mostly the file's name.
func name(recordings []sdk.Recording) {
	for depth, unnamed := 1, len(recordings); unnamed > 0; depth++ {
		ends := make([]string, len(recordings))
		uses := map[string]int{}
		for i, recording := range recordings {
			parts := strings.Split(filepath.ToSlash(recording.Path), "/")
			ends[i] = strings.Join(parts[max(0, len(parts)-depth):], "/")
			uses[ends[i]]++
		}
		for i, end := range ends {
			if recordings[i].Name == "" && uses[end] == 1 {
				recordings[i].Name = end
				unnamed--
			}
		}
	}
}
