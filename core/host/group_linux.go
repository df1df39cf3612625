package host

import "syscall"

// ownGroup keeps Ctrl-C from a plugin, and lets its children be ended with it. The signal reaches one
// that does not yet watch its lifeline.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
