package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"rf-exp.example/rf-exp.git/core/report"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/plugins/sources/files"
	"rf-exp.example/rf-exp.git/sdk"
)

// recordingFlags are those of every command that takes recordings. The public ones describe raw files.
type recordingFlags struct {
	Format       string  `json:"format"`
	SampleRateHz float64 `json:"sampleRateHz"`
	Streams      uint16  `json:"streams"`
	Array        string  `json:"array"`
	// Annotations names the label that SigMF's annotations give. Without one they are not read.
	Annotations string `json:"annotations"`
	asJSON      bool
}

func addRecordingFlags(cmd *cobra.Command) *recordingFlags {
	var f recordingFlags
	cmd.Flags().StringVar(&f.Format, "format", "", "the `TYPE` of raw samples: cf32, cf64, ci16, ci8 (HackRF) or cu8 (RTL-SDR)")
	cmd.Flags().Float64Var(&f.SampleRateHz, "rate", 0, "the sample rate in `HZ`, such as 19.2e6; it wins over a sidecar's")
	cmd.Flags().Uint16Var(&f.Streams, "streams", 0, "the `N` receivers that interleave in a raw file (default 1)")
	cmd.Flags().StringVar(&f.Array, "array", "", "the `NAME` of the array to read from a .npz or .mat file")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("rate") && !(f.SampleRateHz > 0 && f.SampleRateHz < 1e15) {
			return errors.New("--rate takes a positive number of hertz, such as 19.2e6")
		}
		return nil
	}
	return &f
}

// source is the `files` source over paths, so that every command opens recordings as a spec does.
func (f *recordingFlags) source(paths []string) (spec.Plugin, error) {
	type group struct {
		Path string `json:"path"`
		*recordingFlags
	}
	var groups []group
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return spec.Plugin{}, err
		}
		groups = append(groups, group{absolute, f})
	}
	return spec.Plugin{Name: files.Plugin.Name, Config: store.JSON(map[string]any{"recordings": groups})}, nil
}

// print writes what was found, as JSON or as tables.
func (f *recordingFlags) print(cmd *cobra.Command, found any, tables func() []report.Table) (err error) {
	if f.asJSON {
		_, err = cmd.OutOrStdout().Write(store.JSON(found))
	} else {
		_, err = io.WriteString(cmd.OutOrStdout(), report.Join(tables()))
	}
	return err
}

// blameArguments turns the source's complaint about its configuration into one about the command line.
func blameArguments(cmd *cobra.Command, err error) error {
	if blame, ok := errors.AsType[*sdk.ConfigError](err); ok {
		return &spec.Error{Where: cmd.Name(), Message: blame.Message}
	}
	return err
}

// asTyped gives a recording's path relative to the working folder, unless the user typed an absolute one.
func asTyped(path string, args []string) string {
	working, err := os.Getwd()
	if err != nil || slices.ContainsFunc(args, filepath.IsAbs) {
		return path
	}
	relative, _ := filepath.Rel(working, path) // Both are absolute.
	return relative
}
