package host

import (
	"net"
	"os"
	"testing"
)

func TestOnlyAnAbandonedSocketIsRemoved(t *testing.T) {
	t.Setenv("TMPDIR", "/tmp")
	live, remove, err := newSocketFolder()
	if err != nil {
		t.Fatal(err)
	}
	defer remove()
	abandoned := live + "0"
	_ = os.Mkdir(abandoned, 0o700)
	for _, folder := range []string{live, abandoned} {
		listener, err := net.Listen("unix", folder+"/plugin")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
	}
	if _, remove, err = newSocketFolder(); err != nil {
		t.Fatal(err)
	}
	remove()
	_, liveErr := os.Stat(live + "/plugin")
	if _, err := os.Stat(abandoned); liveErr != nil || err == nil {
		t.Errorf("the live socket gives %v, and the abandoned folder %v", liveErr, err)
	}
}
