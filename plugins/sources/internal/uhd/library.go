// Package uhd calls the C API of libuhd 4.x, which it loads at run time and without cgo.
package uhd

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/ebitengine/purego"
)

// LibraryVariable names the environment variable that holds the library's path, if the loader cannot find it.
const LibraryVariable = "RF_EXP_LIBUHD"

const howToInstall = "install UHD 4 (`apt install uhd-host`, `brew install uhd`, or conda-forge's `uhd`), or set " + LibraryVariable + " to the library's path"

// function takes a C function's arguments, and returns its status. A size_t is an int here.
type function = func(args ...any) int32

var (
	library   uintptr
	functions sync.Map // by name
)

// Load loads libuhd, once, and returns its version.
var Load = sync.OnceValues(func() (version string, err error) {
	var cause error
	for _, name := range libraryNames() {
		if library, err = purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_GLOBAL); err == nil {
			break
		}
		if cause == nil || !strings.Contains(err.Error(), name) { // It is there, but lacks a library of its own.
			cause = err
		}
	}
	if err != nil {
		return "", fmt.Errorf("libuhd cannot be loaded (%w); %s", cause, howToInstall)
	}
	if version, _ = text("uhd_get_version_string"); !strings.HasPrefix(version, "4.") {
		return "", fmt.Errorf("the library is not libuhd 4 (its version is %q); %s", version, howToInstall)
	}
	return version, nil
})

func libraryNames() []string {
	if path := os.Getenv(LibraryVariable); path != "" {
		return []string{path}
	}
	if runtime.GOOS == "darwin" {
		return []string{"libuhd.dylib", "/opt/homebrew/lib/libuhd.dylib", "/opt/local/lib/libuhd.dylib"}
	}
	// The plain name comes only with the headers, and the others change with each release.
	names := []string{"libuhd.so"}
	for minor := 30; minor >= 0; minor-- {
		names = append(names, fmt.Sprintf("libuhd.so.4.%d.0", minor))
	}
	return names
}

// Error is a call that failed.
type Error struct {
	// Status is a uhd_error.
	Status int32
	// Text is UHD's own message.
	Text string
}

// IsNotFound reports whether a search found no device, or a device has nothing by some name.
func IsNotFound(err error) bool {
	const key, lookup = 11, 41
	failure, ok := errors.AsType[*Error](err)
	return ok && (failure.Status == key || failure.Status == lookup)
}

func (e *Error) Error() string { return fmt.Sprintf("%s (UHD error %d)", e.Text, e.Status) }

// call calls a function. An error lacks its text, which each kind of handle keeps in its own place.
func call(name string, args ...any) *Error {
	known, ok := functions.Load(name)
	if !ok {
		address, err := purego.Dlsym(library, name)
		if err != nil {
			return &Error{Status: -1, Text: err.Error()}
		}
		var found function
		purego.RegisterFunc(&found, address)
		known, _ = functions.LoadOrStore(name, found)
	}
	if status := known.(function)(args...); status != 0 {
		return &Error{Status: status}
	}
	return nil
}

// text calls a function whose last arguments are a buffer and its length, and returns one line.
func text(name string, args ...any) (string, *Error) {
	buffer := make([]byte, 1024)
	err := call(name, append(args, buffer, len(buffer))...)
	buffer, _, _ = bytes.Cut(buffer, []byte{0}) // A full buffer has no NUL.
	return strings.Join(strings.Fields(string(buffer)), " "), err
}

// handle is one of UHD's opaque objects.
type handle struct {
	// kind starts the names of its functions.
	kind    string
	pointer uintptr
}

// newHandle calls KIND_make.
func newHandle(kind string, args ...any) (*handle, error) {
	h := &handle{kind: kind}
	err := call(kind+"_make", append([]any{&h.pointer}, args...)...)
	if err == nil {
		return h, nil
	}
	if err.Text == "" {
		err.Text, _ = text("uhd_get_last_error")
	}
	return nil, err
}

// call calls KIND_name on the handle.
func (h *handle) call(name string, args ...any) error {
	return h.explain(call(h.kind+"_"+name, append([]any{h.pointer}, args...)...))
}

func (h *handle) explain(err *Error) error {
	if err == nil {
		return nil
	}
	if err.Text == "" {
		err.Text, _ = text(h.kind+"_last_error", h.pointer)
	}
	return err
}

// free does nothing to a nil handle.
func (h *handle) free() {
	if h != nil && h.pointer != 0 {
		_ = call(h.kind+"_free", &h.pointer) // It runs only destructors, which do not throw.
		h.pointer = 0
	}
}
