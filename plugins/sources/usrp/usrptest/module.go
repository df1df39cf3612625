package usrptest

import (
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

//go:embed fake
var sources embed.FS

// errLack marks what this machine lacks, as against a fault in the module.
var errLack = errors.New("the fake radio needs Linux with user namespaces, and Debian's g++, libuhd-dev and libboost-dev")

func isLack(err error) bool { return errors.Is(err, errLack) }

// module returns a folder that holds only the built module. Builds are kept in the user's cache.
var module = sync.OnceValues(func() (string, error) {
	versions, err := probe()
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	hash.Write(versions)
	names, _ := fs.Glob(sources, "fake/*") // The pattern is sound, and the files are embedded.
	for _, name := range names {
		text, _ := sources.ReadFile(name)
		hash.Write(text)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "rf-exp-fake-radio", fmt.Sprintf("%.8x", hash.Sum(nil)))
	return folder, buildOnce(folder)
})

// probe tries the namespaces, the compiler and the headers, and returns text that holds their versions.
func probe() ([]byte, error) {
	command := exec.Command("g++", "-E", "-P", "-x", "c++", "-")
	command.Stdin = strings.NewReader("#include <uhd/version.hpp>\n#include <boost/version.hpp>\nUHD_VERSION BOOST_VERSION __VERSION__\n")
	if command.SysProcAttr = namespaces(); command.SysProcAttr == nil {
		return nil, errLack
	}
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", errLack, err)
	}
	return output, nil
}

func buildOnce(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	lock := flock.New(folder + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	built := filepath.Join(folder, "fake.so")
	if _, err := os.Stat(built); err == nil {
		return nil
	}
	work, err := os.MkdirTemp(filepath.Dir(folder), "build")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if err := os.CopyFS(work, sources); err != nil {
		return err
	}
	command := exec.Command("g++", "-std=c++20", "-Og", "-Wall", "-shared", "-fPIC", "-o", "fake.so", "fake/device.cpp", "-luhd")
	command.Dir = work
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("building the fake radio: %w\n%s", err, output)
	}
	return os.Rename(filepath.Join(work, "fake.so"), built)
}
