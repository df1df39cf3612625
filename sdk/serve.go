package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Serve offers plugins to the runner that started this program, and returns when the runner is done.
// Print nothing before it. What the program prints later is shown to the user only if it dies.
func Serve(plugins ...Plugin) {
	if len(os.Args) == 2 && os.Args[1] == pb.DescribeArgument {
		describe(plugins)
		return
	}
	ending, end := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer end()
	s := &server{offered: plugins, stderr: os.Stderr, radio: radio{ending: ending}}
	if os.Getenv(pb.Handshake.MagicCookieKey) == pb.Handshake.MagicCookieValue {
		syscall.CloseOnExec(pb.LifelineFD)
		syscall.CloseOnExec(pb.SharedMemoryFD)
		go func() {
			_, _ = io.Copy(io.Discard, os.NewFile(pb.LifelineFD, "lifeline"))
			end()
		}()
		defer context.AfterFunc(ending, s.exit)()
	}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: pb.Handshake,
		Plugins:         plugin.PluginSet{pb.TransportName: &pb.Transport{Service: s}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(math.MaxInt32), grpc.UnaryInterceptor(sendConfigErrors))...)
		},
	})
}

func describe(plugins []Plugin) {
	manifest := pb.Manifest{Protocol: pb.Handshake.ProtocolVersion}
	for _, p := range plugins {
		manifest.Plugins = append(manifest.Plugins, pb.Offer{Kind: string(p.Kind()), Name: p.Name, Summary: p.Summary, Schema: p.Schema})
	}
	_ = json.NewEncoder(os.Stdout).Encode(manifest) // The reader sees that it is cut short.
}

// exit ends this process and its children, on SIGTERM or once the runner has gone, however it went.
func (s *server) exit() {
	signal.Ignore(syscall.SIGPIPE) // Nobody may be reading what a radio's library prints as it closes.
	kill := func() {
		_ = os.RemoveAll(os.Getenv(plugin.EnvUnixSocketDir))
		_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) // The runner made this process a group's leader.
		os.Exit(1)
	}
	time.AfterFunc(pb.FinishTimeout, kill)
	_ = s.radio.free()
	kill()
}

func sendConfigErrors(ctx context.Context, req any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
	reply, err := handle(ctx, req)
	return reply, withConfigError(err)
}

// withConfigError keeps a [ConfigError] whole on its way to the runner.
func withConfigError(err error) error {
	if blame, ok := errors.AsType[*ConfigError](err); ok {
		detail := &pb.ConfigError{Path: blame.Path, Message: blame.Message}
		if detailed, err := status.New(codes.InvalidArgument, blame.Error()).WithDetails(detail); err == nil {
			return detailed.Err()
		}
	}
	return err
}

// server turns the protocol's calls into those of the four interfaces.
type server struct {
	pb.UnimplementedPluginServer
	offered []Plugin
	stderr  *os.File
	memory  sharedMemory
	radio   radio

	plugin  Plugin
	reader  Reader
	step    Step
	network Network
}

func (s *server) Attach(_ context.Context, req *pb.AttachRequest) (*pb.AttachResponse, error) {
	// go-plugin sends these through gRPC, which loses a dying plugin's last words.
	os.Stdout, os.Stderr = s.stderr, s.stderr
	for _, offered := range s.offered {
		if offered.Name == req.Name && offered.Kind() == Kind(req.Kind) {
			s.plugin = offered
			return &pb.AttachResponse{Threads: int64(runtime.GOMAXPROCS(0))}, nil
		}
	}
	return nil, fmt.Errorf("this program has no %s named %q", req.Kind, req.Name)
}

func (s *server) Identify(context.Context, *pb.Empty) (*pb.Identity, error) {
	for _, part := range []any{s.plugin.Source, s.plugin.Feature, s.plugin.Model, s.plugin.Task} {
		if identifier, ok := part.(Identifier); ok {
			identity := identifier.Identify()
			return &pb.Identity{Files: identity.Files, Versions: identity.Versions, Device: identity.Device}, nil
		}
	}
	return &pb.Identity{}, nil
}
