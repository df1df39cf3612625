package usrp

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"rf-exp.example/rf-exp.git/plugins/sources/internal/uhd"
	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// referenceWait is how long a board gets to lock to its reference.
	referenceWait = 3 * time.Second
	// edgeWait spans a PPS edge. An N2x0 shows its old time for the edge at which it takes a new one.
	edgeWait = 1500 * time.Millisecond
)

// radio is a device whose boards share one time.
type radio struct {
	config
	*uhd.Device
	version string
	// boards holds each board's name, for messages.
	boards []string
	// reference is empty if the device runs on its own.
	reference string

	rateHz      float64
	receivers   []*chain
	transmitter *chain // nil unless the configuration transmits
}

// openRadio sets up all but the frequency. Close the radio when done.
func openRadio(ctx context.Context, c config) (*radio, error) {
	if err := c.checkDevice(); err != nil {
		return nil, err
	}
	version, err := uhd.Load()
	if err != nil {
		return nil, err
	}
	device, err := uhd.Open(c.Device)
	if uhd.IsNotFound(err) {
		return nil, fmt.Errorf("no device answers at %q: %w; check its power and cables, and that uhd_find_devices lists it", c.Device, err)
	} else if err != nil {
		return nil, fmt.Errorf("the device at %q cannot be opened: %w", c.Device, err)
	}
	r := &radio{config: c, Device: device, version: version}
	// A change of rate may reset a board's clock, so the time is set last, and once.
	for _, step := range []func(context.Context) error{r.nameBoards, r.lockReference, r.setUpChains, r.shareTime} {
		if err := cmp.Or(step(ctx), ctx.Err()); err != nil {
			r.Close()
			return nil, err
		}
	}
	return r, nil
}

func (r *radio) nameBoards(context.Context) error {
	count, err := r.Boards()
	if err != nil {
		return fmt.Errorf("the device at %q: %w", r.config.Device, err)
	}
	address := r.address()
	for board := range count {
		model, err := r.Model(board)
		if err != nil {
			return fmt.Errorf("board %d: %w", board, err)
		}
		suffix := strconv.Itoa(board)
		if place := cmp.Or(address["addr"+suffix], address["serial"+suffix], address["addr"], address["serial"]); place != "" {
			model += " " + place
		}
		r.boards = append(r.boards, fmt.Sprintf("board %d (%s)", board, model))
	}
	return nil
}

func (r *radio) lockReference(ctx context.Context) error {
	source := r.Reference
	if len(r.boards) > 1 {
		if source = cmp.Or(source, "external"); source == "internal" {
			return sdk.ConfigErrorf("reference", `%d boards cannot stay in step on their own clocks; feed them one 10 MHz and PPS, and use "external"`, len(r.boards))
		}
	}
	if source == "" {
		return nil
	}
	for board, name := range r.boards {
		if err := r.SetReference(board, source); err != nil {
			return fmt.Errorf("%s cannot use the %s reference: %w", name, source, err)
		}
	}
	if source != "internal" {
		r.reference = source
	}
	return within(ctx, referenceWait, r.checkReference)
}

func (r *radio) checkReference() error {
	if r.reference == "" {
		return nil
	}
	for board, name := range r.boards {
		if locked, err := r.ReferenceLocked(board); err != nil {
			return fmt.Errorf("%s does not answer: %w", name, err)
		} else if !locked {
			return fmt.Errorf("%s is not locked to the %s 10 MHz reference; check its source, and the cable at REF IN", name, r.reference)
		}
	}
	return nil
}

func (r *radio) shareTime(ctx context.Context) error {
	if len(r.boards) == 1 {
		return nil
	}
	// A board with no PPS keeps 0 as the time of its latest edge, or a time from an earlier use. This is neither.
	const day = 24 * 60 * 60
	if err := r.SetTimeAtPPS(uhd.Time{Seconds: 1 + time.Now().Unix()%day}); err != nil {
		return fmt.Errorf("%s has no PPS: %w; check its source, and the cable at PPS IN", r.boards[0], err)
	}
	return within(ctx, edgeWait, r.checkTime)
}

// checkTime demands that all boards saw the latest PPS edge at the same time. UHD itself only warns.
func (r *radio) checkTime() error {
	if len(r.boards) == 1 {
		return nil
	}
	for range 3 {
		edges := make([]uhd.Time, len(r.boards)+1) // Board 0 is read again at the end.
		for i := range edges {
			var err error
			if edges[i], err = r.LastPPS(i % len(r.boards)); err != nil {
				return fmt.Errorf("%s does not answer: %w", r.boards[i%len(r.boards)], err)
			}
		}
		if edges[0] != edges[len(r.boards)] {
			continue // An edge passed meanwhile.
		}
		return r.compareEdges(edges[:len(r.boards)])
	}
	return fmt.Errorf("%s sees PPS edges many times a second; check that the 10 MHz and PPS cables are not swapped", r.boards[0])
}

func (r *radio) compareEdges(edges []uhd.Time) error {
	for board, edge := range edges {
		if edge != edges[0] {
			return fmt.Errorf("%s has no PPS, or not that of board 0: their clocks differ by %.3g s at the latest edge; check the cable at PPS IN", r.boards[board], edge.Sub(edges[0]))
		}
	}
	return nil
}

// within repeats a check until it passes, or gives its last error.
func within(ctx context.Context, limit time.Duration, check func() error) error {
	for deadline := time.Now().Add(limit); ; {
		if err := check(); err == nil || time.Now().After(deadline) {
			return err
		}
		if err := sleep(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(duration):
		return nil
	}
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
