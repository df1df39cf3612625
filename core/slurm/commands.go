package slurm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
)

// command runs one of Slurm's programs, with no shell between. A failure holds Slurm's own words.
func command(ctx context.Context, name string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, name, args...)
	// In its own group it does not see Ctrl-C, so that a job is either submitted and cancelled, or neither.
	cmd.Stderr, cmd.SysProcAttr = &stderr, &syscall.SysProcAttr{Setpgid: true}
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("there is no %s on PATH; run on the cluster's login node, or leave out --executor slurm", name)
	case err != nil:
		return "", fmt.Errorf("%s failed (%w): %s", name, err, strings.TrimSpace(stderr.String()))
	}
	return string(out), nil
}

var arraySizeLine = regexp.MustCompile(`(?m)^MaxArraySize\s*=\s*(\d+)|max_array_tasks=(\d+)`)

// maxArraySize is the most tasks that one job array may have.
func maxArraySize(ctx context.Context) (int, error) {
	config, err := command(ctx, "scontrol", "show", "config")
	if err != nil {
		return 0, err
	}
	size := 1001 // Slurm's default
	for _, match := range arraySizeLine.FindAllStringSubmatch(config, -1) {
		limit, _ := strconv.Atoi(match[1] + match[2])
		size = min(size, limit)
	}
	if size == 0 {
		return 0, errors.New("this cluster's MaxArraySize is 0, which forbids job arrays; run rf-exp inside one job instead")
	}
	return size, nil
}

// place is one task of one of our arrays.
type place struct {
	array string
	index int
}

// queued gives the user's array tasks that have not ended, each with its reason for waiting.
func queued(ctx context.Context) (map[place]string, error) {
	out, err := command(ctx, "squeue", "--me", "--all", "--noheader", "--array", "--format=%K|%j|%r",
		"--states=PENDING,RUNNING,SUSPENDED,COMPLETING,CONFIGURING,REQUEUED,REQUEUE_HOLD,STOPPED")
	tasks := map[place]string{}
	for line := range strings.Lines(out) {
		if fields := strings.SplitN(strings.TrimSpace(line), "|", 3); len(fields) == 3 {
			if index, err := strconv.Atoi(fields[0]); err == nil {
				tasks[place{fields[1], index}] = fields[2]
			}
		}
	}
	return tasks, err
}
