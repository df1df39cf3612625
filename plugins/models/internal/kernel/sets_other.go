//go:build !amd64 && !arm64

package kernel

func assembled() []*Set { return nil }
