package spec

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/cuecontext"
	cueerrors "cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/load"
	"cuelang.org/go/cue/token"
	"cuelang.org/go/encoding/json"
	"cuelang.org/go/encoding/yaml"
	"cuelang.org/go/mod/modfile"
	"cuelang.org/go/mod/module"

	"rf-exp.example/rf-exp.git/internal/limit"
	"rf-exp.example/rf-exp.git/internal/textfile"
	"rf-exp.example/rf-exp.git/internal/words"
)

// Load reads a CUE, YAML or JSON spec. Tags are "name=value" or "name", and sets are "path=value".
func Load(file string, tags, sets []string) (*Document, error) {
	if info, err := os.Stat(file); err == nil {
		if err := limit.Size("spec size", info.Size(), limit.SpecBytes); err != nil {
			return nil, &Error{Where: file, Message: fmt.Sprintf("it has %v; name recordings by a glob, and label them by a table", err)}
		}
	}
	text, err := textfile.Read(file)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, &Error{Where: file, Message: fmt.Sprintf("%v; give the path of a .cue, .yaml or .json spec", err)}
	}
	text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	if tags, err = checkTags(file, text, tags); err != nil {
		return nil, err
	}
	document, err := evaluate(file, text, tags)
	if err != nil {
		return nil, err
	}
	document.traceTags(text, tags)
	for _, set := range sets {
		if document, err = document.set(set); err != nil {
			return nil, err
		}
	}
	return document, nil
}

func evaluateUnwatched(file string, text []byte, tags []string) (*Document, error) {
	absolute, err := filepath.Abs(strings.TrimSuffix(file, filepath.Ext(file)) + ending(file))
	if err != nil {
		return nil, err
	}
	where := func(pos token.Pos) string {
		if pos.Filename() != absolute {
			return ""
		}
		return fmt.Sprintf("%s:%d:%d", file, pos.Line(), pos.Column())
	}
	value, err := build(absolute, text, tags)
	if err == nil {
		err = value.Validate(cue.Concrete(true))
	}
	if err != nil {
		// The YAML reader puts the place into its message.
		if place, cause, ok := strings.Cut(err.Error(), ": "); ok && strings.HasPrefix(place, absolute) {
			return nil, &Error{Where: file + strings.TrimPrefix(place, absolute), Message: cause}
		}
		return nil, cueFaults(err, file, where)
	}
	document := &Document{File: file}
	values := 0
	tree, err := toTree(value, nil, func(path Path, part cue.Value) {
		values++
		if at := where(part.Pos()); at != "" && len(path) > 0 {
			document.origins = append(document.origins, origin{path: path, where: at, folder: filepath.Dir(absolute)})
		}
	})
	if err != nil {
		return nil, &Error{Where: file, Message: err.Error()}
	}
	if values > limit.SpecValues {
		return nil, &Error{Where: file, Message: fmt.Sprintf("it has %s, past the limit of %d on spec size; name recordings by a glob, and label them by a table", words.Count(values, "value"), limit.SpecValues)}
	}
	var ok bool
	if document.tree, ok = tree.(Tree); !ok {
		return nil, &Error{Where: file, Message: "a spec is a set of fields, such as source, task and model"}
	}
	return document, nil
}

func ending(file string) string { return strings.ToLower(filepath.Ext(file)) }

func build(file string, text []byte, tags []string) (cue.Value, error) {
	cueContext := cuecontext.New()
	var value cue.Value
	switch ending(file) {
	case ".cue":
		instance := load.Instances([]string{file}, &load.Config{
			Dir:      filepath.Dir(file),
			Overlay:  map[string]load.Source{file: load.FromBytes(text)},
			Tags:     tags,
			Registry: noRegistry{},
		})[0]
		if instance.Err != nil {
			return value, instance.Err
		}
		return cueContext.BuildInstance(instance), nil
	case ".yaml", ".yml":
		syntax, err := yaml.Extract(file, text)
		if err != nil {
			return value, err
		}
		return cueContext.BuildFile(syntax), nil
	case ".json":
		syntax, err := json.Extract(file, text)
		if err != nil {
			return value, err
		}
		return cueContext.BuildExpr(syntax), nil
	}
	return value, errors.New("a spec's name ends in .cue, .yaml or .json")
}

// cueFaults gives each of CUE's errors its place in the spec.
func cueFaults(err error, file string, where func(token.Pos) string) error {
	var faults []error
	for _, cause := range cueerrors.Errors(cueerrors.Sanitize(cueerrors.Promote(err, ""))) {
		fault := &Error{Where: file, Path: cause.Path(), Message: cueMessage(cause)}
		for _, pos := range slices.Backward(cueerrors.Positions(cause)) {
			if at := where(pos); at != "" {
				fault.Where = at
			}
		}
		faults = append(faults, fault)
	}
	return errors.Join(faults...)
}

// cueMessage is an error's text without the path that CUE puts before it.
func cueMessage(err cueerrors.Error) string {
	return strings.TrimPrefix(cueerrors.String(err), strings.Join(err.Path(), ".")+": ")
}

// noRegistry keeps a spec's imports off the network.
type noRegistry struct{}

var errNoRegistry = errors.New("a spec may import only CUE's standard library")

func (noRegistry) ModFile(context.Context, module.Version) (*modfile.File, error) {
	return nil, errNoRegistry
}

func (noRegistry) Fetch(context.Context, module.Version) (module.SourceLoc, error) {
	return module.SourceLoc{}, errNoRegistry
}

func (noRegistry) ModuleVersions(context.Context, string) ([]string, error) {
	return nil, errNoRegistry
}
