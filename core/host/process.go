package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"rf-exp.example/rf-exp.git/sdk"
	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// startTimeout is how long a program gets to describe itself, or to start serving. Tests shorten it.
var startTimeout = 20 * time.Second

const stopTimeout = 2 * time.Second

// process is one running plugin.
type process struct {
	host    *Host
	entry   Entry
	command *exec.Cmd
	client  *plugin.Client
	rpc     pb.PluginClient
	output  lastOutput
	threads int
	// identity is that of the latest configuration.
	identity *pb.Identity
	// unsound is set once a call was cut short, after which the plugin may still be at work on it.
	unsound atomic.Bool
	// forced is set if it was stopped, and did not end in time.
	stopped, forced atomic.Bool
}

// Entry is the plugin that the process serves.
func (p *process) Entry() Entry { return p.entry }

// Used is a plugin as it was last configured.
type Used struct {
	Entry
	sdk.Identity
	// Threads is the number of threads that it computes on.
	Threads int
}

// Used tells what the process is, and what it has loaded.
func (p *process) Used() Used {
	return Used{Entry: p.entry, Threads: p.threads, Files: p.identity.GetFiles(), Versions: p.identity.GetVersions(), Device: p.identity.GetDevice()}
}

// Release gives the process back to the host, for the next user of the same plugin.
func (p *process) Release() {
	if p.unsound.Load() {
		p.stop()
		return
	}
	p.host.mutex.Lock()
	defer p.host.mutex.Unlock()
	p.host.idle = append(p.host.idle, p)
}

func (h *Host) start(ctx context.Context, entry Entry) (*process, error) {
	sockets, remove, err := newSocketFolder()
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", entry, err)
	}
	defer remove() // The one connection outlives its socket's name.

	// Cancelling ctx ends the process only while it starts.
	starting, abort := context.WithCancel(context.WithoutCancel(ctx))
	defer context.AfterFunc(ctx, abort)()
	p := &process{host: h, entry: entry, command: exec.CommandContext(starting, entry.Program, entry.Args...)}
	p.command.Cancel = func() error { return syscall.Kill(-p.command.Process.Pid, syscall.SIGKILL) }
	p.command.Env = append(os.Environ(), plugin.EnvUnixSocketDir+"="+sockets)
	if h.Threads > 0 {
		p.command.Env = append(p.command.Env, fmt.Sprint("GOMAXPROCS=", h.Threads))
	}
	p.command.ExtraFiles = []*os.File{pb.LifelineFD - 3: h.lifeline, pb.SharedMemoryFD - 3: h.memory.file}
	p.command.SysProcAttr = ownGroup()
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig:  pb.Handshake,
		Plugins:          plugin.PluginSet{pb.TransportName: &pb.Transport{}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd:              p.command,
		SkipHostEnv:      true,
		StartTimeout:     startTimeout,
		Logger:           hclog.NewNullLogger(),
		Stderr:           &p.output,
		SyncStdout:       &p.output,
		SyncStderr:       &p.output,
		GRPCDialOptions:  []grpc.DialOption{grpc.WithIdleTimeout(0), grpc.WithUnaryInterceptor(p.explainErrors)},
	})
	if err := p.connect(ctx); err != nil {
		p.stop()
		return nil, err
	}
	return p, nil
}

func (p *process) connect(ctx context.Context) error {
	conn, err := p.client.Client()
	if err != nil {
		p.stop()
		return cmp.Or(context.Cause(ctx), fmt.Errorf("%s did not start: %w%s", p.entry, startFault(err), &p.output))
	}
	service, err := conn.Dispense(pb.TransportName)
	if err != nil {
		return fmt.Errorf("%s did not start: %w", p.entry, err)
	}
	p.rpc = service.(pb.PluginClient)
	reply, err := p.rpc.Attach(ctx, &pb.AttachRequest{Kind: string(p.entry.Kind), Name: p.entry.Name})
	p.threads = int(reply.GetThreads())
	return err
}

// startFault puts go-plugin's long guesses in our terms.
func startFault(err error) error {
	line, _, _ := strings.Cut(err.Error(), "\n")
	if printed, ok := strings.CutPrefix(line, "Unrecognized remote plugin message: "); ok {
		if printed == "" {
			return errors.New("it ended before it served")
		}
		return fmt.Errorf("it printed %.80q on standard output, which belongs to the protocol; print to standard error", printed)
	}
	if strings.HasPrefix(line, "timeout") {
		return fmt.Errorf("it hangs, and did not serve within %s; do slow work in Build or Open", startTimeout)
	}
	return err
}

// explainErrors turns the status of a failed call into an error that names the plugin.
func (p *process) explainErrors(ctx context.Context, method string, req, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
	err := invoke(ctx, method, req, reply, conn, options...)
	if err == nil || method == "/plugin.GRPCController/Shutdown" {
		return err
	}
	return p.explain(ctx, err)
}

func (p *process) explain(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		p.unsound.Store(true)
		return context.Cause(ctx)
	}
	failure := status.Convert(err)
	for _, detail := range failure.Details() {
		if blame, ok := detail.(*pb.ConfigError); ok {
			return &sdk.ConfigError{Path: blame.Path, Message: blame.Message}
		}
	}
	if failure.Code() == codes.Unavailable {
		p.unsound.Store(true)
		return p.death()
	}
	return fmt.Errorf("%s: %w", p.entry, errors.New(failure.Message()))
}
