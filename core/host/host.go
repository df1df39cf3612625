// Package host starts plugins as processes, and calls them with batches in shared memory.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Host owns plugin processes and the memory that they share. It is safe for concurrent use.
type Host struct {
	// Threads limits each Go plugin that starts after it is set. 0 is no limit.
	Threads int
	// Recordings is the absolute path of the folder in which a source with a radio keeps its recordings.
	Recordings string

	catalog *Catalog
	memory  *arena
	// Plugins inherit lifeline. Only this process holds the pipe's other end, so they see it end.
	lifeline, lifelineHold *os.File

	mutex     sync.Mutex
	all, idle []*process
}

// New returns a host for a catalog. Close it when done.
func New(catalog *Catalog) (*Host, error) {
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
	Name string
	// Program is the absolute path of a program that a spec names, or empty if the catalog has the name.
	Program string
	Config  sdk.Config
}

// acquire returns an idle process of the plugin, or starts one.
func (h *Host) acquire(ctx context.Context, kind sdk.Kind, use Use) (*process, error) {
	entry, err := h.catalog.Find(kind, cmp.Or(use.Program, use.Name))
	if err != nil {
		return nil, err
	}
	if p := h.takeIdle(entry); p != nil {
		return p, nil
	}
	p, err := h.start(ctx, entry)
	if err != nil {
		return nil, err
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.all = append(slices.DeleteFunc(h.all, func(old *process) bool { return old.stopped.Load() }), p)
	return p, nil
}

func (h *Host) takeIdle(entry Entry) *process {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for i, p := range h.idle {
		if p.entry.Kind == entry.Kind && p.entry.Name == entry.Name && p.entry.Program == entry.Program {
			h.idle = slices.Delete(h.idle, i, i+1)
			return p
		}
	}
	return nil
}

// build acquires a process and configures it. One that refuses goes back to the pool.
func build[T any](ctx context.Context, h *Host, kind sdk.Kind, use Use, configure func(*process) (T, error)) (*process, T, error) {
	var reply T
	p, err := h.acquire(ctx, kind, use)
	if err != nil {
		return nil, reply, err
	}
	if reply, err = configure(p); err == nil {
		p.identity, err = p.rpc.Identify(ctx, &pb.Empty{})
	}
	if err != nil {
		p.Release()
	}
	return p, reply, err
}
