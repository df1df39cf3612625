// Package progress tells the user how long work is going: with bars on a terminal, and plain lines elsewhere.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// lineInterval is the longest that work goes on, off a terminal, without a line.
const lineInterval = 15 * time.Second

// Reporter writes progress. It is safe for concurrent use.
type Reporter struct {
	mutex    sync.Mutex
	out      io.Writer
	terminal bool
	// bars draws while any task is open on a terminal.
	bars     *mpb.Progress
	open     int
	lastLine time.Time
	said     sync.Map
}

// New returns a reporter that writes to out.
func New(out io.Writer) *Reporter {
	file, ok := out.(*os.File)
	return &Reporter{out: out, terminal: ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb", lastLine: time.Now()}
}

// Printf writes one line, above any bars.
func (r *Reporter) Printf(format string, args ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	out := r.out
	if r.bars != nil {
		out = r.bars
	}
	fmt.Fprintf(out, format+"\n", args...)
	r.lastLine = time.Now()
}

// Once is Printf, unless it has written the same line before.
func (r *Reporter) Once(format string, args ...any) {
	if _, before := r.said.LoadOrStore(fmt.Sprintf(format, args...), true); !before {
		r.Printf(format, args...)
	}
}

// Task is a piece of work of known size. It is safe for concurrent use.
type Task struct {
	reporter    *Reporter
	name        string
	bar         *mpb.Bar
	started     time.Time
	done, total atomic.Int64
}

// Start begins a task of total units. End it, however it goes.
func (r *Reporter) Start(name string, total int64) *Task {
	t := &Task{reporter: r, name: name, started: time.Now()}
	t.total.Store(total)
	if !r.terminal {
		return t
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.open++; r.bars == nil {
		r.bars = mpb.New(mpb.WithOutput(r.out), mpb.WithWidth(40))
	}
	// A bar that starts with no total never completes by itself, and its total may change.
	t.bar = r.bars.AddBar(0,
		mpb.PrependDecorators(decor.Name(name)),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return t.status() })))
	t.bar.SetTotal(total, false)
	return t
}

// Add counts finished units.
func (t *Task) Add(units int64) {
	t.done.Add(units)
	if t.bar != nil {
		t.bar.IncrInt64(units)
		return
	}
	t.reporter.mutex.Lock()
	due := time.Since(t.reporter.lastLine) > lineInterval
	t.reporter.mutex.Unlock()
	if due {
		t.reporter.Printf("%s: %s", t.name, t.status())
	}
}

// Skip takes away units that turned out to need no work.
func (t *Task) Skip(units int64) {
	if total := t.total.Add(-units); t.bar != nil {
		t.bar.SetTotal(total, false)
	}
}

func (t *Task) status() string {
	return fmt.Sprintf("%d%%, %s", min(100, 100*t.done.Load()/max(t.total.Load(), 1)), t.Left())
}

// Left gives the time that the task still needs, as "1m20s left".
func (t *Task) Left() string {
	done := t.done.Load()
	if done == 0 {
		return "starting"
	}
	left := time.Duration(float64(time.Since(t.started)) * float64(max(0, t.total.Load()-done)) / float64(done))
	return left.Round(time.Second).String() + " left"
}

// End takes the task's bar away.
func (t *Task) End() {
	if t.bar == nil {
		return
	}
	t.bar.Abort(true)
	r := t.reporter
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.open--; r.open == 0 {
		r.bars.Wait()
		r.bars = nil
	}
}
