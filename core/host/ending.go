package host

import (
	"errors"
	"fmt"
	"syscall"
	"time"
)

// stop asks the plugin to end, and ends its group if it does not.
func (p *process) stop() {
	if p.command.Process == nil || p.stopped.Swap(true) {
		return
	}
	stopped := make(chan struct{})
	go func() {
		p.client.Kill()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(stopTimeout):
		p.forced.Store(true)
	}
	_ = syscall.Kill(-p.command.Process.Pid, syscall.SIGKILL) // Usually no process is left in it.
}

// awaitEnd reports whether the process ends soon. Its status and all that it printed are then known.
func (p *process) awaitEnd() bool {
	for deadline := time.Now().Add(stopTimeout); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if p.client.Exited() {
			return true
		}
	}
	return false
}

// death explains a lost connection.
func (p *process) death() error {
	if p.awaitEnd() {
		return fmt.Errorf("%s died (%s)%s", p.entry, p.command.ProcessState, &p.output)
	}
	return fmt.Errorf("%s stopped answering%s", p.entry, &p.output)
}

// Dismiss asks each plugin to end, as Close does, and tells of those that do not end by themselves with
// status 0. Only Close may follow.
func (h *Host) Dismiss() (err error) {
	for _, p := range h.all {
		if p.stop(); p.forced.Load() || !p.awaitEnd() {
			err = errors.Join(err, fmt.Errorf("%s, or a child of it, still ran %s after it was asked to end%s", p.entry, stopTimeout, &p.output))
		} else if !p.command.ProcessState.Success() {
			err = errors.Join(err, p.death())
		}
	}
	return err
}

// Abandon cuts the lifeline, as the runner's death would, and tells of the plugins that live on.
// Only Close may follow.
func (h *Host) Abandon() error {
	err := h.lifelineHold.Close()
	for _, p := range h.all {
		if !p.awaitEnd() {
			err = errors.Join(err, fmt.Errorf("%s, or a child of it, still ran %s after its lifeline was cut; it must exit when file descriptor 3 ends", p.entry, stopTimeout))
		}
	}
	return err
}
