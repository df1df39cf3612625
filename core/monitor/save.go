package monitor

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/dustin/go-humanize"

	"rf-exp.example/rf-exp.git/core/activity"
	"rf-exp.example/rf-exp.git/core/store"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/sigmf"
)

const (
	// savedSamples is the most that is saved of one event: 34 ms at 7.68 MS/s.
	savedSamples = 1 << 18
	// recentSamples adds those that the detector has read ahead.
	recentSamples = savedSamples + activity.Lookahead
	diskBlock     = 4096
)

// saver writes the latest samples of events as SigMF pairs, and deletes nothing. A nil one keeps no samples.
type saver struct {
	dir    string
	format Format
	// prefix keeps this monitor's files apart from an earlier one's.
	prefix    string
	used, cap int64
	lastID    int64

	// recent holds the run's samples from first on.
	recent []float32
	first  int64
}

func newSaver(dir string, limit int64, format Format) (*saver, error) {
	if dir == "" {
		return nil, nil
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	s := &saver{dir: dir, format: format, prefix: time.Now().UTC().Format("20060102T150405.000000Z"), cap: limit}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			s.used += onDisk(info.Size())
		}
	}
	return s, err
}

func onDisk(bytes int64) int64 { return (bytes + diskBlock - 1) / diskBlock * diskBlock }

func (s *saver) remember(samples []float32) {
	if s == nil {
		return
	}
	width := 2 * s.format.Streams
	if old := len(s.recent)/width - recentSamples; old > recentSamples {
		s.recent, s.first = slices.Delete(s.recent, 0, old*width), s.first+int64(old)
	}
	s.recent = append(s.recent, samples...)
}

func (s *saver) forget() {
	if s != nil {
		s.recent, s.first = s.recent[:0], 0
	}
}

// save stores an event of the run that began at from, unless an earlier report of it was stored.
func (s *saver) save(e Event, from origin) error {
	end, width := e.sample+e.samples-from.Sample, int64(2*s.format.Streams)
	start := max(end-e.samples, end-savedSamples, s.first)
	if e.ID == s.lastID || start >= end {
		return nil
	}
	s.lastID = e.ID
	at := origin{CenterHz: from.CenterHz}
	if e.Time != nil {
		at.Time = from.Time.Add(duration(float64(start) / s.format.SampleRateHz))
	}
	m := newMetadata(s.format, []origin{at})
	m.Annotations = append(m.Annotations, annotate(e, 0, end-start))
	meta, data := store.JSON(m), sampleformat.AppendCF32(nil, s.recent[(start-s.first)*width:(end-s.first)*width], s.format.Streams)
	if s.used += onDisk(int64(len(meta))) + onDisk(int64(len(data))); s.used > s.cap {
		return fmt.Errorf("%s would pass its cap of %s", s.dir, humanize.Bytes(uint64(s.cap)))
	}
	// The metadata comes first, so that samples never lie there without their simulated mark.
	stem := filepath.Join(s.dir, fmt.Sprintf("%s-%06d", s.prefix, e.ID))
	if err := store.WriteFile(stem+sigmf.MetaSuffix, meta); err != nil {
		return err
	}
	if err := store.WriteFile(stem+sigmf.DataSuffix, data); err != nil {
		return errors.Join(err, os.Remove(stem+sigmf.MetaSuffix))
	}
	return nil
}
