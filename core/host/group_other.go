//go:build !linux

package host

import "syscall"

// ownGroup keeps Ctrl-C from a plugin, and lets its children be ended with it.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
