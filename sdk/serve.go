package sdk

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"syscall"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Serve offers plugins to the runner that started this program, and returns when the runner is done.
// Whatever the program prints is shown to the user only if it dies.
func Serve(plugins ...Plugin) {
	if os.Getenv(pb.Handshake.MagicCookieKey) == pb.Handshake.MagicCookieValue {
		syscall.CloseOnExec(pb.LifelineFD)
		syscall.CloseOnExec(pb.SharedMemoryFD)
		go exitWithRunner()
	}
	plugin.Serve(&plugin.ServeConfig{
		HandshakeConfig: pb.Handshake,
		Plugins:         plugin.PluginSet{pb.TransportName: &pb.Transport{Service: &server{offered: plugins, stderr: os.Stderr}}},
		Logger:          hclog.New(&hclog.LoggerOptions{Level: hclog.Error}),
		GRPCServer: func(options []grpc.ServerOption) *grpc.Server {
			return grpc.NewServer(append(options, grpc.MaxRecvMsgSize(math.MaxInt32), grpc.UnaryInterceptor(sendConfigErrors))...)
		},
	})
}

// exitWithRunner ends this process and its children once the runner has gone, however it went.
func exitWithRunner() {
	_, _ = io.Copy(io.Discard, os.NewFile(pb.LifelineFD, "lifeline"))
	_ = os.RemoveAll(os.Getenv(plugin.EnvUnixSocketDir))
	_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) // The runner made this process a group's leader.
	os.Exit(1)
}

// sendConfigErrors keeps a [ConfigError] whole on its way to the runner.
func sendConfigErrors(ctx context.Context, req any, _ *grpc.UnaryServerInfo, handle grpc.UnaryHandler) (any, error) {
	reply, err := handle(ctx, req)
	if blame, ok := errors.AsType[*ConfigError](err); ok {
		detail := &pb.ConfigError{Path: blame.Path, Message: blame.Message}
		if detailed, err := status.New(codes.InvalidArgument, blame.Error()).WithDetails(detail); err == nil {
			return nil, detailed.Err()
		}
	}
	return reply, err
}

// server turns the protocol's calls into those of the four interfaces.
type server struct {
	pb.UnimplementedPluginServer
	offered []Plugin
	stderr  *os.File
	memory  sharedMemory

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
