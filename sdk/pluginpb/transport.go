// Package pluginpb is the wire protocol between the runner and its plugins.
// Plugin authors do not need it: package sdk speaks it for them.
package pluginpb

import (
	"context"
	"time"
	"unsafe"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
)

//go:generate buf generate

// The files that a plugin inherits.
const (
	LifelineFD     = 3
	SharedMemoryFD = 4
)

// FinishTimeout is how long a source gets to free its radio.
const FinishTimeout = 15 * time.Second

// TransportName is the key of the one entry in go-plugin's plugin set.
const TransportName = "rf-exp"

// Handshake tells a plugin that a runner started it, and which protocol that runner speaks.
var Handshake = plugin.HandshakeConfig{
	ProtocolVersion:  1,
	MagicCookieKey:   "RF_EXP_PLUGIN",
	MagicCookieValue: "started-by-rf-exp",
}

// DescribeArgument asks a program to print its [Manifest] as JSON.
const DescribeArgument = "describe"

// Manifest tells what a program offers.
type Manifest struct {
	Protocol uint    `json:"protocol"`
	Plugins  []Offer `json:"plugins"`
}

// Offer is one plugin of a [Manifest].
type Offer struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Schema  string `json:"schema"`
}

// Transport joins the service to go-plugin. The runner leaves Service nil.
type Transport struct {
	plugin.NetRPCUnsupportedPlugin
	Service PluginServer
}

// GRPCServer implements [plugin.GRPCPlugin].
func (t *Transport) GRPCServer(_ *plugin.GRPCBroker, server *grpc.Server) error {
	RegisterPluginServer(server, t.Service)
	return nil
}

// GRPCClient implements [plugin.GRPCPlugin].
func (*Transport) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return NewPluginClient(conn), nil
}

// Values gives the bytes of a [Buffer] as the values that they hold.
func Values[T any](memory []byte) []T {
	var value T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), len(memory)/int(unsafe.Sizeof(value)))
}

// NewShape returns the message for a list of axes.
func NewShape(axes []int) *Shape {
	shape := &Shape{Axes: make([]int64, len(axes))}
	for i, n := range axes {
		shape.Axes[i] = int64(n)
	}
	return shape
}

// Ints returns the shape's axes.
func (s *Shape) Ints() []int {
	axes := make([]int, len(s.GetAxes()))
	for i, n := range s.GetAxes() {
		axes[i] = int(n)
	}
	return axes
}
