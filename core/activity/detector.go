// Package activity tells transmissions from idle air. It follows the noise floor, and passes on what stands above it.
package activity

import (
	"cmp"
	"math"
	"slices"

	"rf-exp.example/rf-exp.git/internal/dsp"
)

const (
	// blockSamples is the stretch whose power is measured, and so the grain of an event's edges.
	blockSamples = 128
	// frameBlocks are judged together, once as many more have been seen.
	frameBlocks = 1024
	// riseBlocks is the evidence that starts a transmission. A block gives 1 at most, so a click starts none.
	riseBlocks = 2
)

// Lookahead is the most samples that a detector takes in before it emits them.
const Lookahead = 3 * frameBlocks * blockSamples

// Settings describe an input, and how to judge it.
type Settings struct {
	// SampleRateHz may be 0, for an unknown rate.
	SampleRateHz float64
	Streams      int
	// Step is the distance between the values that the samples can have, or 0.
	Step float64
	// GapSamples is the shortest silence that ends a transmission.
	GapSamples float64
	// FloorDB, unless it is nil, fixes the noise floor, in dB of full scale.
	FloorDB *float64
	// Rose, unless it is nil, is told when a level that counted as a transmission becomes the floor.
	Rose func(ratio float64)
}

// Piece is a part of a transmission. Each starts where the one before ended, unless that was the last.
type Piece struct {
	// Start counts from the first sample of the unbroken run.
	Start   int64
	Samples []float32
	Last    bool
}

// Detector finds the edges of transmissions by Page's CUSUM test on the power of blocks.
type Detector struct {
	floor   floor
	streams int
	// leastPower is the noise of rounding to the input's integers. No floor lies below it.
	leastPower float64
	gapBlocks  float64
	emit       func(Piece)

	// samples starts at the block with index first. powers holds that of each of its whole blocks.
	samples []float32
	powers  []float64
	first   int
	// next is the index of the block to judge, and edge that of the block at which the evidence for a change began.
	next, edge int
	evidence   float64
	busy       bool
	// sent is the index of the first block that the transmission has not yet emitted.
	sent int
}

// NewDetector returns a detector that gives each piece of a transmission to emit.
func NewDetector(settings Settings, emit func(Piece)) *Detector {
	const usualRateHz = 10e6
	d := &Detector{
		floor:   floor{framesPerSecond: int(cmp.Or(settings.SampleRateHz, usualRateHz)/blockSamples/frameBlocks) + 1, rose: settings.Rose},
		streams: settings.Streams, leastPower: max(settings.Step*settings.Step/6, math.SmallestNonzeroFloat64),
		gapBlocks: max(2, math.Floor(settings.GapSamples/blockSamples)), emit: emit,
	}
	if settings.FloorDB != nil {
		d.floor.fixed, d.floor.power = true, math.Pow(10, *settings.FloorDB/10)
	}
	return d
}

func (d *Detector) blockValues() int { return blockSamples * 2 * d.streams }

// Feed takes the next samples of an unbroken run. What it emits does not depend on how they are cut.
func (d *Detector) Feed(samples []float32) {
	d.samples = append(d.samples, samples...)
	for size := d.blockValues(); (len(d.powers)+1)*size <= len(d.samples); {
		d.powers = append(d.powers, dsp.Power(d.samples[len(d.powers)*size:][:size], d.streams))
	}
	for d.first+len(d.powers)-d.next >= 2*frameBlocks {
		d.judge(frameBlocks, 2*frameBlocks)
	}
}

// Finish ends the run, and any transmission with it. The next run keeps the floor, and counts from 0.
func (d *Detector) Finish() {
	if left := d.first + len(d.powers) - d.next; left > 0 {
		d.judge(left, left)
	}
	if d.busy {
		end := len(d.samples)
		if d.edge < d.next {
			end = (d.edge - d.first) * d.blockValues()
		}
		d.emit(Piece{int64(d.sent) * blockSamples, d.samples[(d.sent-d.first)*d.blockValues() : end], true})
	}
	d.samples, d.powers = d.samples[:0], d.powers[:0]
	d.first, d.next, d.edge, d.evidence, d.busy = 0, 0, 0, 0, false
}

// judge settles the floor from the blocks in view, judges the first of them, and drops what is done with.
func (d *Detector) judge(blocks, inView int) {
	at := d.next - d.first
	d.floor.survey(d.samples[at*d.blockValues():][:inView*d.blockValues()], d.powers[at:][:inView], d.streams)
	for _, power := range d.powers[at:][:blocks] {
		d.step(power)
	}
	if d.busy {
		d.send(false)
	}
	done := d.edge - d.first
	d.samples, d.powers, d.first = slices.Delete(d.samples, 0, done*d.blockValues()), slices.Delete(d.powers, 0, done), d.edge
}

func (d *Detector) step(power float64) {
	excess := power/max(d.floor.power, d.leastPower) - margin
	switch {
	case !d.busy:
		d.evidence += min(excess, 1)
	case excess < 0:
		d.evidence++
	default:
		d.evidence -= 4 * excess // A stray block of noise must not undo a gap.
	}
	d.next++
	switch {
	case d.evidence <= 0:
		d.evidence, d.edge = 0, d.next
		if !d.busy {
			d.floor.follow(power)
		}
	case !d.busy && d.evidence > riseBlocks:
		d.busy, d.sent = true, d.edge
		d.evidence, d.edge = 0, d.next
	case d.busy && d.evidence >= d.gapBlocks:
		d.send(true)
		d.busy, d.evidence, d.edge = false, 0, d.next
	}
}

// send emits the transmission as far as it is sure.
func (d *Detector) send(last bool) {
	size := d.blockValues()
	d.emit(Piece{int64(d.sent) * blockSamples, d.samples[(d.sent-d.first)*size : (d.edge-d.first)*size], last})
	d.sent = d.edge
}
