// Package python holds the source of the Python SDK, so that a binary can hand out the version that it
// was built with.
package python

import "embed"

//go:generate buf build ../pluginpb --as-file-descriptor-set --exclude-source-info --output rf_exp/plugin.binpb

// Files is a project that pip can install: pyproject.toml, and the package rf_exp.
//
//go:embed pyproject.toml rf_exp/*.py rf_exp/plugin.binpb rf_exp/py.typed
var Files embed.FS
