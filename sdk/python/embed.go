// Package python holds the source of the Python SDK, so that a binary can hand out the version that it
// was built with.
package python

import "embed"

//go:generate buf build ../pluginpb --as-file-descriptor-set --exclude-source-info --output rf_exp/plugin.binpb
//go:generate cp ../../plugins/models/papercnn/schema.cue rf_exp/plugins/torch/paper-cnn.cue
//go:generate cp ../../plugins/models/baselinecnn/schema.cue rf_exp/plugins/torch/baseline-cnn.cue
//go:generate cp ../../plugins/models/hypercnn/schema.cue rf_exp/plugins/torch/hyper-cnn.cue

// Files is a project that pip can install: pyproject.toml, and the package rf_exp.
//
//go:embed pyproject.toml rf_exp/*.py rf_exp/plugin.binpb rf_exp/py.typed
//go:embed rf_exp/plugins/*.py rf_exp/plugins/*/*.py rf_exp/plugins/*/*.cue
var Files embed.FS
