package host

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

var manifestLine = regexp.MustCompile(`\{\s*"protocol".*\n?`)

// Describe runs a program to ask which plugins it offers.
func Describe(ctx context.Context, program string) ([]Entry, error) {
	text, err := askManifest(ctx, program)
	if err != nil {
		return nil, err
	}
	var manifest pb.Manifest
	err = json.Unmarshal(text, &manifest) // Of another protocol's manifest, only the version need fit.
	switch ours := pb.Handshake.ProtocolVersion; {
	case manifest.Protocol != 0 && manifest.Protocol != ours:
		return nil, fmt.Errorf("%s speaks plugin protocol %d, and this rf-exp speaks %d; build it with the SDK of this rf-exp, or change rf-exp", program, manifest.Protocol, ours)
	case !json.Valid(text) && bytes.Contains(text, []byte(`"protocol"`)):
		return nil, fmt.Errorf("%s prints on standard output, which belongs to the protocol; print to standard error. It printed %.80q", program, manifestLine.ReplaceAll(text, nil))
	case err != nil || manifest.Protocol == 0 || len(manifest.Plugins) == 0:
		return nil, fmt.Errorf("%s is not an rf-exp plugin: asked to `%s`, it printed %.80q; its main must give a plugin to the SDK's Serve", program, pb.DescribeArgument, text)
	}
	var entries []Entry
	for _, offer := range manifest.Plugins {
		entry := Entry{Kind: sdk.Kind(offer.Kind), Name: offer.Name, Summary: offer.Summary, Schema: offer.Schema, Program: program}
		if !slices.Contains(sdk.Kinds, entry.Kind) || entry.Name == "" || strings.Contains(entry.Name, "/") {
			return nil, fmt.Errorf("%s offers the %s; a plugin needs one of the four kinds, and a name with no slash", program, entry)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func askManifest(ctx context.Context, program string) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	var stdout firstOutput
	var stderr lastOutput
	command := exec.CommandContext(limited, program, pb.DescribeArgument)
	command.Stdout, command.Stderr, command.SysProcAttr, command.WaitDelay = &stdout, &stderr, ownGroup(), stopTimeout
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	if err := command.Start(); err != nil {
		return nil, cmp.Or(context.Cause(ctx), cannotRun(program, err))
	}
	defer command.Cancel() //nolint:errcheck // Usually no process is left in the group.
	_ = command.Wait()     // The program's status counts, and not a child that holds its output.
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case limited.Err() != nil:
		return nil, fmt.Errorf("%s hangs at its start: it did not describe itself within %s; do slow work in Build or Open%s", program, startTimeout, &stderr)
	case !command.ProcessState.Success() && len(stdout) < mostManifestBytes:
		return nil, fmt.Errorf("%s is not an rf-exp plugin, or cannot start: asked to `%s`, it ended with %s%s", program, pb.DescribeArgument, command.ProcessState, &stderr)
	}
	return stdout, nil
}

// cannotRun gives the cause, and the way out, when the system refuses to start a program.
func cannotRun(program string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	_, absent := os.Stat(program)
	switch {
	case absent != nil:
		return fmt.Errorf("%s cannot be run: %w; check the path, or build the plugin first", program, err)
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s cannot be run: the interpreter that it names is missing; check its first line, which must not end in CRLF", program)
	}
	return fmt.Errorf("%s cannot be run: %w; give a built plugin program, or a script whose first line names its interpreter, and make it executable with chmod +x", program, err)
}
