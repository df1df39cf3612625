//go:build !linux

package nn

func preferHugePages([]byte) {}
