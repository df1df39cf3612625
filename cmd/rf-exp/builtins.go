package main

import (
	"context"
	"os"
	"slices"

	"rf-exp.example/rf-exp.git/core/host"
	"rf-exp.example/rf-exp.git/plugins/features/augment"
	"rf-exp.example/rf-exp.git/plugins/features/autocorrelation"
	"rf-exp.example/rf-exp.git/plugins/features/iqmagphase"
	"rf-exp.example/rf-exp.git/plugins/features/multistream"
	"rf-exp.example/rf-exp.git/plugins/features/normalize"
	"rf-exp.example/rf-exp.git/plugins/features/spectrum"
	"rf-exp.example/rf-exp.git/plugins/models/baselinecnn"
	"rf-exp.example/rf-exp.git/plugins/models/cnn"
	"rf-exp.example/rf-exp.git/plugins/models/hypercnn"
	"rf-exp.example/rf-exp.git/plugins/models/papercnn"
	"rf-exp.example/rf-exp.git/plugins/sources/files"
	"rf-exp.example/rf-exp.git/plugins/sources/powder"
	"rf-exp.example/rf-exp.git/plugins/sources/simulation"
	"rf-exp.example/rf-exp.git/plugins/sources/usrp"
	"rf-exp.example/rf-exp.git/plugins/tasks"
	"rf-exp.example/rf-exp.git/sdk"
)

var builtins = slices.Concat([]sdk.Plugin{
	files.Plugin, powder.Plugin, simulation.Plugin, usrp.Plugin,
	autocorrelation.Plugin, autocorrelation.Symbol, iqmagphase.Plugin, multistream.Plugin, normalize.Plugin, spectrum.Spectrogram, spectrum.Spectrum,
}, augment.Plugins, []sdk.Plugin{
	baselinecnn.Plugin, cnn.Plugin, hypercnn.Plugin, papercnn.Plugin,
	tasks.Joint, tasks.Label, tasks.Protocol, tasks.Transmitter,
})

// serveArgument starts this program as a plugin. The kind and name after it are only for `ps` to show.
const serveArgument = "serve-plugin"

func catalog(ctx context.Context) (*host.Catalog, error) {
	program, err := os.Executable()
	var entries []host.Entry
	for _, p := range builtins {
		entries = append(entries, host.Entry{
			Kind: p.Kind(), Name: p.Name, Summary: p.Summary, Schema: p.Schema,
			Program: program, Args: []string{serveArgument, string(p.Kind()), p.Name},
		})
	}
	return host.NewCatalog(ctx, entries, host.Folders()...), err
}
