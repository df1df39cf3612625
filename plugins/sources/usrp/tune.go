package usrp

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/uhd"
	"rf-exp.example/rf-exp.git/sdk"
)

const (
	// tuneLead is the time for a tuning to reach every board, and tuneWait that for an oscillator to lock.
	tuneLead = 100 * time.Millisecond
	tuneWait = time.Second
	// tuneSlackHz is far more than a radio misses a frequency by, unless it is out of range.
	tuneSlackHz = 1e3
)

// chain is a channel, and what it really gave.
type chain struct {
	sigmf.Chain
	control uhd.Channel
	rateHz  float64
}

func (r *radio) setUpChains(context.Context) error {
	for i, channel := range r.Channels {
		c, err := r.findChain(uhd.RX, channel, fmt.Sprintf("channels[%d]", i))
		if err != nil {
			return err
		}
		r.receivers = append(r.receivers, c)
		if err := c.setUp(r.SampleRateHz, r.GainDB, r.Antenna, r.BandwidthHz); err != nil {
			return err
		}
	}
	if t := r.Transmit; t != nil {
		var err error
		if r.transmitter, err = r.findChain(uhd.TX, t.Channel, "transmit.channel"); err != nil {
			return err
		}
		if err := r.transmitter.setUp(r.SampleRateHz, t.GainDB, t.Antenna, 0); err != nil {
			return err
		}
	}
	r.rateHz = r.receivers[0].rateHz
	for _, c := range r.chains() {
		if math.Abs(c.rateHz-r.rateHz) > 1e-9*r.rateHz {
			return sdk.ConfigErrorf("sampleRateHz", "%s gives %s, but %s gives %s; choose a rate that both can make",
				c.Board, words.Rate(c.rateHz), r.receivers[0].Board, words.Rate(r.rateHz))
		}
	}
	return nil
}

func (r *radio) chains() []*chain {
	if r.transmitter == nil {
		return r.receivers
	}
	return append(slices.Clone(r.receivers), r.transmitter)
}

// findChain finds the board of the channel that a field names.
func (r *radio) findChain(way uhd.Direction, channel int, field string) (*chain, error) {
	total := 0
	for board, name := range r.boards {
		count, err := r.CountChannels(way, board)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if total += count; channel < total {
			return &chain{Board: name, Channel: channel, control: uhd.Channel{Device: r.Device, Way: way, Index: channel}}, nil
		}
	}
	return nil, sdk.ConfigErrorf(field, "there is no channel %d among the %d on %s; count from 0, and name every board in `device`",
		channel, total, english.WordSeries(r.boards, "and"))
}

func (c *chain) setUp(rateHz, gainDB float64, antenna string, bandwidthHz float64) (err error) {
	if c.rateHz, err = c.control.SetRate(rateHz); err != nil {
		return fmt.Errorf("%s refuses the rate %s: %w", c.Board, words.Rate(rateHz), err)
	}
	if c.GainDB, err = c.control.SetGain(gainDB); err != nil {
		return fmt.Errorf("%s refuses the gain %g dB: %w", c.Board, gainDB, err)
	}
	if antenna != "" {
		if err := c.control.SetAntenna(antenna); err != nil {
			return fmt.Errorf("%s refuses the antenna %q: %w", c.Board, antenna, err)
		}
	}
	if bandwidthHz != 0 {
		if err := c.control.SetBandwidth(bandwidthHz); err != nil {
			return fmt.Errorf("%s refuses the bandwidth %s: %w", c.Board, hertz(bandwidthHz), err)
		}
	}
	return nil
}

// tune moves every chain at one instant, to the frequency that a field gives.
func (r *radio) tune(ctx context.Context, centerHz float64, field string) error {
	now, err := r.now()
	if err != nil {
		return err
	}
	err = r.At(now.Add(tuneLead.Seconds()), func() error {
		for _, c := range r.chains() {
			if err := c.control.Tune(centerHz); err != nil {
				return fmt.Errorf("%s cannot tune to %s: %w", c.Board, hertz(centerHz), err)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := sleep(ctx, tuneLead); err != nil {
		return err
	}
	for _, c := range r.chains() {
		if c.CenterHz, err = c.control.Center(); err != nil {
			return fmt.Errorf("%s: %w", c.Board, err)
		}
		if math.Abs(c.CenterHz-centerHz) > tuneSlackHz {
			return sdk.ConfigErrorf(field, "%s is out of range for %s, which gets no nearer than %s; choose another frequency, in hertz", hertz(centerHz), c.Board, hertz(c.CenterHz))
		}
		if err := within(ctx, tuneWait, c.checkLock); err != nil {
			return err
		}
	}
	return nil
}

func (c *chain) checkLock() error {
	switch locked, err := c.control.Locked(); {
	case locked || uhd.IsNotFound(err):
		return nil
	case err != nil:
		return fmt.Errorf("%s: %w", c.Board, err)
	}
	return fmt.Errorf("the oscillator of %s does not lock at %s; check that its daughterboard covers that frequency", c.Board, hertz(c.CenterHz))
}

func (r *radio) now() (uhd.Time, error) {
	now, err := r.Now()
	if err != nil {
		return now, fmt.Errorf("%s does not answer: %w", r.boards[0], err)
	}
	return now, nil
}

// boardsOf names the boards of some chains.
func boardsOf(chains []*chain) string {
	var names []string
	for _, c := range chains {
		if !slices.Contains(names, c.Board) {
			names = append(names, c.Board)
		}
	}
	return english.WordSeries(names, "and")
}

func hertz(hz float64) string { return humanize.SIWithDigits(hz, 6, "Hz") }
