// Package files is the source for users' own recordings.
package files

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/recfile"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the source `files`.
var Plugin = sdk.Plugin{Name: "files", Summary: "Reads SigMF, NumPy, MATLAB, WAV and raw I/Q files", Schema: schema, Source: source{}}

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
	var found sdk.Collection
	listed := map[string]bool{}
	remarked := map[string][]string{} // file names by remark
	for i, group := range config.Recordings {
		field := fmt.Sprintf("recordings[%d].path", i)
		list, err := recfile.List(group.Path, group.Stated)
		if err != nil {
			return found, sdk.ConfigErrorf(field, "%v", err)
		}
		found.Notes = append(found.Notes, list.Notes...)
		for _, f := range list.Found {
			if listed[f.Where()] {
				return found, sdk.ConfigErrorf(field, "%s is named twice; name each recording once", f.Where())
			}
			listed[f.Where()] = true
			for _, remark := range f.Remarks {
				remarked[remark] = append(remarked[remark], filepath.Base(f.Where()))
			}
			found.Recordings = append(found.Recordings, f.Recording)
		}
	}
	for _, remark := range slices.Sorted(maps.Keys(remarked)) {
		found.Notes = append(found.Notes, fmt.Sprintf("%s: it %s.", words.Few(remarked[remark]), remark))
	}
	name(found.Recordings)
	return found, nil
}

// name gives each recording the shortest end of its path that no other shares: mostly the file's name.
// A SigMF pair goes without its ending, so that a capture keeps the name of its original.
func name(recordings []sdk.Recording) {
	for depth, unnamed := 1, len(recordings); unnamed > 0; depth++ {
		ends := make([]string, len(recordings))
		uses := map[string]int{}
		for i, recording := range recordings {
			parts := strings.Split(filepath.ToSlash(recording.Where()), "/")
			if depth <= len(parts) { // Past that, only the ending tells two files apart.
				parts[len(parts)-1] = strings.TrimSuffix(parts[len(parts)-1], sigmf.DataSuffix)
			}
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
