// Package slurm runs tasks as job arrays over a shared folder. It knows nothing of what they do, or
// whether they did it: a task has ended once it has left the queue.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"rf-exp.example/rf-exp.git/core/store"
)

const (
	// gatherTime is how long no further task must come before those waiting go out as an array.
	gatherTime = 300 * time.Millisecond
	// The queue is read less and less often while nothing changes, to spare the controller.
	shortestPoll, longestPoll = time.Second, 20 * time.Second
)

// Cluster sends one study's tasks to Slurm. It is safe for concurrent use.
type Cluster struct {
	dir       string
	settings  Settings
	command   []string
	say       func(format string, args ...any)
	lock      *flock.Flock
	arraySize int
	stop      func()
	// arrays names those that this study has sent or picked up. Only the loop uses it while that runs.
	arrays []string

	mutex    sync.Mutex
	tasks    map[string]*task // by id: those waiting or in flight
	waiting  []*task
	latest   time.Time // when a task last came
	excluded []string
}

type task struct {
	id      string
	content []byte
	at      place
	// done is closed once the task has left the queue, or has been rejected with err.
	done chan struct{}
	err  error
}

// Open takes charge of dir, which the nodes must share, and of the jobs that an earlier runner left there.
// A task runs as command, with the path of its content as one more argument. Close the cluster when done.
func Open(ctx context.Context, dir string, settings Settings, command []string, say func(format string, args ...any)) (*Cluster, error) {
	c := &Cluster{dir: dir, settings: settings, command: command, say: say, lock: flock.New(filepath.Join(dir, "lock")), tasks: map[string]*task{}}
	var err error
	if c.arraySize, err = maxArraySize(ctx); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	if locked, err := c.lock.TryLock(); !locked {
		return nil, errors.Join(fmt.Errorf("another runner is sending jobs from %s; wait for it, or choose another folder with --out", dir), err)
	}
	if err := c.adopt(ctx); err != nil {
		return nil, errors.Join(err, c.lock.Close())
	}
	ctx, cancel := context.WithCancel(ctx)
	var loop sync.WaitGroup
	loop.Go(func() { c.tend(ctx) })
	c.stop = func() { cancel(); loop.Wait() }
	return c, nil
}

// Close cancels what is left of this study's jobs, and no others.
func (c *Cluster) Close() error {
	c.stop()
	queue, err := queued(context.Background())
	live := map[string]bool{}
	for at := range queue {
		live[at.array] = true
	}
	for _, name := range c.arrays {
		if live[name] {
			_, failed := command(context.Background(), "scancel", "--me", "--name="+name)
			err = errors.Join(err, failed)
		}
	}
	return errors.Join(err, c.lock.Close())
}

// InFlight reports whether the task with an id has been sent and has not ended.
func (c *Cluster) InFlight(id string) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.tasks[id] != nil
}

// Exclude keeps later tasks off a node.
func (c *Cluster) Exclude(node string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if !slices.Contains(c.excluded, node) {
		c.excluded = append(c.excluded, node)
	}
}

// Ended holds the paths of what a task left, if it left them.
type Ended struct{ Log, Reply string }

// Run sends a task whose content is a value as JSON, unless one with its id is in flight, and waits for its end.
func (c *Cluster) Run(ctx context.Context, id string, content any) (Ended, error) {
	c.mutex.Lock()
	t := c.tasks[id]
	if t == nil {
		t = &task{id: id, content: store.JSON(content), done: make(chan struct{})}
		c.tasks[id], c.waiting, c.latest = t, append(c.waiting, t), time.Now()
	}
	c.mutex.Unlock()
	select {
	case <-t.done:
		return Ended{Log: c.file(t.at, logEnding), Reply: c.file(t.at, taskEnding+ReplyEnding)}, t.err
	case <-ctx.Done():
		return Ended{}, context.Cause(ctx)
	}
}

// tend submits the tasks that wait, and watches those in flight.
func (c *Cluster) tend(ctx context.Context) {
	changed, polled := time.Now(), time.Now()
	for tick := time.Tick(gatherTime / 3); ctx.Err() == nil; <-tick {
		ready, excluded := c.gathered()
		for tasks := range slices.Chunk(ready, c.arraySize) {
			if err := c.submit(tasks, excluded); err != nil {
				c.end(tasks, err)
			}
			changed = time.Now()
		}
		if time.Since(polled) > min(max(time.Since(changed)/10, shortestPoll), longestPoll) {
			if polled = time.Now(); c.poll(ctx) {
				changed = polled
			}
		}
	}
}

func (c *Cluster) gathered() (ready []*task, excluded []string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if time.Since(c.latest) >= gatherTime {
		ready, c.waiting = c.waiting, nil
	}
	return ready, slices.Clip(slices.Clone(c.excluded))
}

// poll ends the tasks that have left the queue, and reports whether there were any.
func (c *Cluster) poll(ctx context.Context) bool {
	queue, err := queued(ctx)
	if err != nil { // A controller that is busy or restarting loses no job.
		if ctx.Err() == nil {
			c.say("Slurm: %v; trying again", err)
		}
		return false
	}
	var gone []*task
	c.mutex.Lock()
	for _, t := range c.tasks {
		switch reason, ok := queue[t.at]; {
		case !ok && t.at.array != "":
			gone = append(gone, t)
		case ok && !slices.Contains([]string{"None", "Priority", "Resources", "Prolog"}, reason):
			c.say("Slurm: a task is waiting: %s", reason)
		}
	}
	c.mutex.Unlock()
	c.end(gone, nil)
	return len(gone) > 0
}

func (c *Cluster) end(tasks []*task, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, t := range tasks {
		t.err = err
		delete(c.tasks, t.id)
		close(t.done)
	}
}
