package host

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// mostManifestBytes bounds what is read from a program that may not be a plugin at all.
const mostManifestBytes = 4 << 20

// Describe runs a program to ask which plugins it offers.
func Describe(ctx context.Context, program string) ([]Entry, error) {
	text, err := askManifest(ctx, program)
	if err != nil {
		return nil, err
	}
	var manifest pb.Manifest
	if json.Unmarshal(text, &manifest) != nil || manifest.Protocol == 0 {
		if bytes.Contains(text, []byte(`"protocol"`)) {
			return nil, fmt.Errorf("%s prints on standard output, which belongs to the protocol; print to standard error. It began with %.80q", program, text)
		}
		return nil, fmt.Errorf("%s is not an rf-exp plugin: asked to `%s`, it printed %.80q; its main must call the SDK's Serve", program, pb.DescribeArgument, text)
	}
	if ours := pb.Handshake.ProtocolVersion; manifest.Protocol != ours {
		return nil, fmt.Errorf("%s speaks plugin protocol %d, and this rf-exp speaks %d; build it with the SDK of this rf-exp, or change rf-exp", program, manifest.Protocol, ours)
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
	var stderr lastOutput
	command := exec.CommandContext(limited, program, pb.DescribeArgument)
	command.Stderr, command.SysProcAttr, command.WaitDelay = &stderr, &syscall.SysProcAttr{Setpgid: true}, stopTimeout
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be run: %w; give the path of a built plugin program, or of an executable script whose first line names its interpreter", program, err)
	}
	defer command.Cancel() //nolint:errcheck // Usually no process is left in the group.
	defer context.AfterFunc(limited, func() { _ = stdout.Close() })()
	text, _ := io.ReadAll(io.LimitReader(stdout, mostManifestBytes)) // What went wrong shows in the program's end.
	_ = stdout.Close()
	switch err := command.Wait(); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case limited.Err() != nil:
		return nil, fmt.Errorf("%s hangs at its start: it did not describe itself within %s; do slow work in Build or Open%s", program, startTimeout, &stderr)
	case err != nil && len(text) < mostManifestBytes:
		return nil, fmt.Errorf("%s is not an rf-exp plugin, or cannot start: asked to `%s`, it ended with %w%s", program, pb.DescribeArgument, err, &stderr)
	}
	return text, nil
}
