//go:build !linux

package usrptest

import "syscall"

func namespaces() *syscall.SysProcAttr { return nil }
