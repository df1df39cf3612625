package slurm

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/words"
)

// Settings say what each job asks for. An empty one is left to the cluster.
type Settings struct {
	Partition, Account, Time, CPUs, Memory, GPUs string
	// Options are further arguments of sbatch.
	Options []string
	// Setup is the absolute path of a script that bash sources before each task.
	Setup string
}

func (s Settings) arguments() []string {
	var args []string
	for _, option := range [][2]string{
		{"partition", s.Partition}, {"account", s.Account}, {"time", s.Time}, {"cpus-per-task", s.CPUs}, {"mem", s.Memory}, {"gpus", s.GPUs},
	} {
		if option[1] != "" {
			args = append(args, "--"+option[0]+"="+option[1])
		}
	}
	return append(args, s.Options...)
}

// script is every job's. All that varies arrives as its arguments, so no text of the user's becomes code.
const script = `#!/bin/bash
rf_exp_setup=$1 rf_exp_task=$PWD/$SLURM_ARRAY_TASK_ID.task
shift
rf_exp_command=("$@")
set --
if [ -n "$rf_exp_setup" ]; then
	. "$rf_exp_setup" || { echo "the set-up script failed"; exit 1; }
fi
export GOMAXPROCS=${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}
exec "${rf_exp_command[@]}" "$rf_exp_task"
`

// An array's folder has the name of its job. It holds the list of its tasks' ids and, for each index, files
// with these endings.
const (
	arrayPrefix = "rf-exp-"
	idsFile     = "ids.json"
	taskEnding  = ".task"
	logEnding   = ".log"
	// ReplyEnding is added to a task's path to give the file in which it may reply.
	ReplyEnding = ".reply"
)

func (c *Cluster) file(at place, ending string) string {
	return filepath.Join(c.dir, at.array, strconv.Itoa(at.index)+ending)
}

// submit sends tasks as one array. Its folder comes first, so that a runner killed at any moment finds the job.
func (c *Cluster) submit(tasks []*task, excluded []string) error {
	name := arrayPrefix + strings.ToLower(rand.Text()[:12])
	folder := filepath.Join(c.dir, name)
	var ids []string
	for i, t := range tasks {
		t.at, ids = place{name, i}, append(ids, t.id)
		if err := store.WriteFile(c.file(t.at, taskEnding), t.content); err != nil {
			return err
		}
	}
	if err := errors.Join(store.WriteFile(filepath.Join(folder, "job.sh"), []byte(script)), store.WriteFile(filepath.Join(folder, idsFile), store.JSON(ids))); err != nil {
		return err
	}
	// The last of two like options counts, so those that the runner relies on come last.
	args := append([]string{"--requeue"}, c.settings.arguments()...)
	if len(excluded) > 0 {
		args = append(args, "--exclude="+strings.Join(append(excluded, c.settings.excluded()...), ","))
	}
	args = append(args, "--parsable", "--job-name="+name, fmt.Sprint("--array=0-", len(tasks)-1), "--chdir="+folder,
		"--output="+strings.ReplaceAll(folder, "%", "%%")+"/%a"+logEnding, "--open-mode=append", filepath.Join(folder, "job.sh"), c.settings.Setup)
	c.arrays = append(c.arrays, name)
	job, err := command(context.Background(), "sbatch", append(args, c.command...)...)
	if err != nil {
		return fmt.Errorf("the job was rejected: %w", err)
	}
	c.say("Slurm: sent %s as job %s", words.Count(len(tasks), "task"), strings.TrimSpace(job))
	return nil
}

// excluded lists the nodes that the user's own options rule out.
func (s Settings) excluded() []string {
	var nodes []string
	for _, option := range s.Options {
		if list, ok := strings.CutPrefix(option, "--exclude="); ok {
			nodes = append(nodes, list)
		}
	}
	return nodes
}

// adopt takes up the tasks that an earlier runner left in the queue, and removes the folders of other arrays.
func (c *Cluster) adopt(ctx context.Context) error {
	queue, err := queued(ctx)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(c.dir)
	for _, entry := range entries {
		var ids []string
		if !strings.HasPrefix(entry.Name(), arrayPrefix) || store.ReadJSON(filepath.Join(c.dir, entry.Name(), idsFile), &ids) != nil {
			continue
		}
		before := len(c.tasks)
		for i, id := range ids {
			if at := (place{entry.Name(), i}); queue[at] != "" {
				c.tasks[id] = &task{id: id, at: at, done: make(chan struct{})}
			}
		}
		if len(c.tasks) > before {
			c.arrays = append(c.arrays, entry.Name())
		} else {
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.dir, entry.Name())))
		}
	}
	if len(c.tasks) > 0 {
		c.say("Slurm: picked up %s in flight", words.Count(len(c.tasks), "task"))
	}
	return err
}
