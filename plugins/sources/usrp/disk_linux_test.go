package usrp

import (
	"os"
	"syscall"
	"testing"
)

// smallDisk puts the rig's recordings on a file system of 200 KiB, and returns a function that enlarges it.
func (r rig) smallDisk() (enlarge func()) {
	dir := r.path("recordings")
	must(r, os.Mkdir(dir, 0o755))
	must(r, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=200k"))
	r.Cleanup(func() { must(r, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	return func() { must(r, syscall.Mount("tmpfs", dir, "tmpfs", syscall.MS_REMOUNT, "size=20m")) }
}

func TestAFullDiskKeepsWhatWasReceived(t *testing.T) {
	onRig(t, func(r rig) {
		enlarge := r.smallDisk()
		config := r.config("boards=3,signal=count", roomy+threeStreams+"samples: 50000")
		mustSay(t, r.record(config), "board 0 (Fake), board 1 (Fake) and board 2 (Fake)", "no space left on device", r.path("recordings"), "make room")
		r.mustBeFreed()
		if size := int64(len(r.read(r.dataFiles()[0]))); size != 24*r.kept() {
			t.Errorf("the file of %d bytes ends inside a sample", size)
		}
		enlarge()
		r.complete(config)
	})
}

func TestAFullDiskKeepsWholeBursts(t *testing.T) {
	onRig(t, func(r rig) {
		enlarge := r.smallDisk()
		config := r.config("", "sampleRateHz: 4e6, samples: 4096, transmit: {channel: 0, waveforms: 1}")
		mustSay(t, r.record(config), "board 0 (Fake)", "no space left on device")
		if entries, _ := os.ReadDir(r.path("recordings")); len(entries) != 4 || len(r.dataFiles()) != 2 {
			t.Errorf("the disk holds %v, want two pairs", entries)
		}
		first := r.read(r.dataFiles()[0])
		enlarge()
		if r.capture(config); string(first) != string(r.read(r.dataFiles()[0])) {
			t.Error("a burst was recorded again")
		}
	})
}
