package host

import (
	"bytes"
	"io"
	"strings"
	"sync"
)

const (
	// keptOutput is how many bytes of a plugin's output are kept.
	keptOutput = 4096
	// mostManifestBytes bounds what is read from a program that may not be a plugin at all.
	mostManifestBytes = 4 << 20
)

// firstOutput keeps what a program prints, until that is too long for a manifest.
type firstOutput []byte

func (o *firstOutput) Write(more []byte) (int, error) {
	if len(*o) >= mostManifestBytes {
		return 0, io.ErrShortWrite
	}
	*o = append(*o, more...)
	return len(more), nil
}

// lastOutput keeps the end of what a plugin prints. It stops at the start of a Go crash report, whose
// first lines give the cause and whose hundreds of later ones do not.
type lastOutput struct {
	mutex   sync.Mutex
	text    []byte
	crashed bool
}

func (o *lastOutput) Write(more []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if !o.crashed && (bytes.HasPrefix(more, []byte("panic: ")) || bytes.HasPrefix(more, []byte("fatal error: "))) {
		o.crashed = true
		o.text = o.text[max(0, len(o.text)-keptOutput/2):]
	}
	o.text = append(o.text, more...)
	if o.crashed {
		o.text = o.text[:min(len(o.text), keptOutput)]
	} else {
		o.text = o.text[max(0, len(o.text)-keptOutput):]
	}
	return len(more), nil
}

// String gives the output as the end of an error message.
func (o *lastOutput) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	text := strings.TrimSpace(string(o.text))
	if text == "" {
		return "; it printed nothing"
	}
	return "; its last output:\n    " + strings.ReplaceAll(text, "\n", "\n    ")
}
