// Package host starts plugins as processes, and calls them with batches in shared memory.
package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"rf-exp.example/rf-exp.git/sdk"
)

// Entry is a plugin that can be started.
type Entry struct {
	Kind    sdk.Kind
	Name    string
	Summary string
	Schema  string
	// Program and Args are the command that serves it.
	Program string
	Args    []string
}

// String gives the form `model "paper-cnn"`.
func (e Entry) String() string { return fmt.Sprintf("%s %q", e.Kind, e.Name) }

// Catalog lists the plugins that a spec may use.
type Catalog []Entry

// Find looks a plugin up.
func (c Catalog) Find(kind sdk.Kind, name string) (Entry, bool) {
	i := slices.IndexFunc(c, func(e Entry) bool { return e.Kind == kind && e.Name == name })
	if i < 0 {
		return Entry{}, false
	}
	return c[i], true
}

// Names lists the plugins of one kind.
func (c Catalog) Names(kind sdk.Kind) []string {
	var names []string
	for _, entry := range c {
		if entry.Kind == kind {
			names = append(names, entry.Name)
		}
	}
	return names
}

// Host owns plugin processes and the memory that they share. It is safe for concurrent use.
type Host struct {
	// Threads limits each Go plugin that starts after it is set. 0 is no limit.
	Threads int

	catalog Catalog
	memory  *arena
	// Plugins inherit lifeline. Only this process holds the pipe's other end, so they see it end.
	lifeline, lifelineHold *os.File

	mutex     sync.Mutex
	all, idle []*process
}

// New returns a host for a catalog. Close it when done.
func New(catalog Catalog) (*Host, error) {
	memory, err := newArena()
	if err != nil {
		return nil, fmt.Errorf("making shared memory: %w", err)
	}
	lifeline, hold, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, memory.close())
	}
	return &Host{catalog: catalog, memory: memory, lifeline: lifeline, lifelineHold: hold}, nil
}

// Close stops every plugin, and frees the shared memory.
func (h *Host) Close() error {
	var stopped sync.WaitGroup
	for _, p := range h.all {
		stopped.Go(p.stop)
	}
	stopped.Wait()
	return errors.Join(h.lifeline.Close(), h.lifelineHold.Close(), h.memory.close())
}

// Use names a plugin and its configuration.
type Use struct {
	Name   string
	Config sdk.Config
}

// acquire returns an idle process of the plugin, or starts one.
func (h *Host) acquire(ctx context.Context, kind sdk.Kind, name string) (*process, error) {
	if p := h.takeIdle(kind, name); p != nil {
		return p, nil
	}
	entry, ok := h.catalog.Find(kind, name)
	if !ok {
		return nil, fmt.Errorf("there is no %s named %q", kind, name)
	}
	p, err := h.start(ctx, entry)
	if err != nil {
		return nil, err
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.all = append(h.all, p)
	return p, nil
}

func (h *Host) takeIdle(kind sdk.Kind, name string) *process {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for i, p := range h.idle {
		if p.entry.Kind == kind && p.entry.Name == name {
			h.idle = slices.Delete(h.idle, i, i+1)
			return p
		}
	}
	return nil
}

// build acquires a process and configures it. One that refuses goes back to the pool.
func build[T any](ctx context.Context, h *Host, kind sdk.Kind, name string, configure func(*process) (T, error)) (*process, T, error) {
	var reply T
	p, err := h.acquire(ctx, kind, name)
	if err != nil {
		return nil, reply, err
	}
	if reply, err = configure(p); err != nil {
		p.Release()
	}
	return p, reply, err
}
