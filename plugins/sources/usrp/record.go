package usrp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/sdk"
)

// Record makes or completes the recordings that are missing.
func (source) Record(ctx context.Context, req sdk.RecordRequest) error {
	c, err := decodeConfig(req.Config)
	if err != nil {
		return err
	}
	if c.Transmit != nil && !slices.Contains(req.Granted, "transmit") {
		return sdk.ConfigErrorf("transmit", "nothing is sent without --allow-transmit on the command line")
	}
	if err := c.checkDevice(); err != nil {
		return err
	}
	if err := os.MkdirAll(req.Dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(req.Dir, flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	if locked, err := lock.TryLock(); !locked && err == nil { // Some network file systems cannot lock a folder.
		return fmt.Errorf("another command is recording into %s; wait for it, or choose another folder with --out", req.Dir)
	}
	_, takes, err := survey(req.OpenRequest)
	if takes = slices.DeleteFunc(takes, func(t *take) bool { return t.complete }); err != nil || len(takes) == 0 {
		return err
	}

	var done, total int64
	for _, t := range takes {
		total += t.Samples - t.stored
	}
	advance := func(samples int64) {
		done += samples
		req.Progress(done, total, "")
	}
	r, err := openRadio(ctx, c)
	if err != nil {
		return err
	}
	defer r.Close()
	if c.Transmit != nil {
		req.Progress(0, total, fmt.Sprintf("Sending on %s from %s, at a gain of %g dB", hertz(c.CenterHz), r.transmitter.Board, r.transmitter.GainDB))
		return r.sendAndRecord(ctx, takes, req.Seed, advance)
	}
	for _, t := range takes {
		if err := r.record(ctx, t, advance); err != nil {
			return err
		}
	}
	return nil
}

// describe gives the metadata of a take as this radio makes it, with no capture yet.
func (r *radio) describe(t *take) sigmf.Meta {
	recording := t.Recording
	recording.SampleRateHz = r.rateHz
	meta := sigmf.Describe(recording, "")
	meta.Captures = nil
	meta.Global.Hardware = sigmf.Text(boardsOf(r.receivers))
	meta.Global.Radio = &sigmf.Radio{Settings: t.settings, Samples: t.Samples, Driver: "UHD " + r.version}
	for _, c := range r.receivers {
		meta.Global.Radio.Receivers = append(meta.Global.Radio.Receivers, c.Chain)
	}
	return meta
}

// capture describes a stretch of a file that starts with a stream's sample. global counts lost samples too.
func (s *stream) capture(index, start, global int64) sigmf.Capture {
	return sigmf.Capture{
		Start: sigmf.Number(start), GlobalIndex: new(sigmf.Number(global)),
		CenterHz: sigmf.Number(s.radio.receivers[0].CenterHz), Datetime: sigmf.Datetime(s.timeOf(index)),
	}
}

// saveMeta replaces a take's metadata in one step.
func (t *take) saveMeta(meta sigmf.Meta) error {
	text, err := json.MarshalIndent(meta, "", "  ")
	if err != nil {
		return err
	}
	return writeWhole(t.metaPath(), append(text, '\n'))
}

func writeWhole(path string, content []byte) error {
	return renameio.WriteFile(path, content, 0o644, renameio.WithTempDir(filepath.Dir(path)))
}

// cannotStore explains a failure to write.
func (r *radio) cannotStore(t *take, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // Its path may be that of a temporary file.
	}
	return fmt.Errorf("the samples of %s cannot be stored in %s: %w; what came before is kept, so make room and run the same command to complete it",
		boardsOf(r.receivers), t.Path, err)
}
