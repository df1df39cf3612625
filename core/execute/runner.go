// Package execute carries out the commands: it plans a spec, runs it, and stores the results.
package execute

import (
	"runtime"
	"runtime/debug"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/core/progress"
	"rf-exp.example/rf-exp.git/core/results"
	"rf-exp.example/rf-exp.git/core/spec"
)

// Runner holds what every command needs.
type Runner struct {
	Host     *host.Host
	Checker  *spec.Checker
	Progress *progress.Reporter
}

// Build describes the running program.
func Build() results.Build {
	build := results.Build{Version: "(devel)", Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Modules: map[string]string{}}
	if info, ok := debug.ReadBuildInfo(); ok {
		if info.Main.Version != "" {
			build.Version = info.Main.Version
		}
		for _, module := range info.Deps {
			build.Modules[module.Path] = module.Version
		}
	}
	return build
}
