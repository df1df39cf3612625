package host

import (
	"errors"

	pb "rf-exp.example/rf-exp.git/sdk/pluginpb"
)

// Site is what a machine adds to a network's identity.
type Site struct {
	KernelPath, Device string
	Threads            int
}

// ErrElsewhere is what a network that stands in for another machine's gives when asked to compute.
var ErrElsewhere = errors.New("this work belongs to another machine")

// Site describes where the network computes.
func (n *Network) Site() Site {
	return Site{KernelPath: n.KernelPath, Device: n.identity.GetDevice(), Threads: n.threads}
}

// StandIn has the network describe itself as the one at a site does, and refuse all arithmetic.
func (n *Network) StandIn(site Site) {
	n.KernelPath, n.threads, n.standsIn = site.KernelPath, site.Threads, true
	n.identity = &pb.Identity{Files: n.identity.GetFiles(), Versions: n.identity.GetVersions(), Device: site.Device}
}
