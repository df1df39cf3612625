//go:build !linux

package host

import "os"

// namelessFile returns a file that lives until the last process that holds it ends.
func namelessFile() (*os.File, error) {
	file, err := os.CreateTemp("", "rf-exp-")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
