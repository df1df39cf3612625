package main

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/core/monitor"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
)

// simulatedNoiseRMS is that of the simulator's receiver, so that quiet air matches the noise under a burst.
const simulatedNoiseRMS = 0.0018

// air is a stream of cf32 samples, with the bursts that were put into it.
type air struct {
	rateHz float64
	draw   *rand.Rand
	raw    []byte
	bursts []burst
}

type burst struct {
	class        string
	startS, endS float64
}

func (a *air) seconds() float64 { return float64(len(a.raw)/8) / a.rateHz }

func (a *air) quiet(seconds float64) {
	for range 2 * int(seconds*a.rateHz) {
		a.raw = binary.LittleEndian.AppendUint32(a.raw, math.Float32bits(float32(a.draw.NormFloat64()*simulatedNoiseRMS/math.Sqrt2)))
	}
}

// send adds a random stretch of a cf32 recording.
func (a *air) send(class string, recording []byte, seconds float64) {
	samples, start := int(seconds*a.rateHz), a.seconds()
	a.raw = append(a.raw, recording[8*a.draw.IntN(len(recording)/8-samples+1):][:8*samples]...)
	a.bursts = append(a.bursts, burst{class, start, a.seconds()})
}

// drift changes the receiver's gain evenly, by so many decibels from start to end.
func (a *air) drift(dB float64) {
	cf32, _ := sampleformat.Parse("cf32")
	values := make([]float32, len(a.raw)/4)
	cf32.Decode(values, a.raw, 1)
	for i := range values {
		values[i] *= float32(math.Exp(math.Ln10 * dB / 20 * float64(i) / float64(len(values))))
	}
	a.raw = sampleformat.AppendCF32(a.raw[:0], values, 1)
}

// during lists the events that share more than their edge with a burst.
func (b burst) during(events []monitor.Event) []monitor.Event {
	return slices.DeleteFunc(slices.Clone(events), func(e monitor.Event) bool {
		return min(e.StartS+e.DurationS, b.endS)-max(e.StartS, b.startS) < min(e.DurationS, b.endS-b.startS)/4
	})
}

// edgeErrorS is the greater of the errors of an event's two edges.
func (b burst) edgeErrorS(e monitor.Event) float64 {
	return max(math.Abs(e.StartS-b.startS), math.Abs(e.StartS+e.DurationS-b.endS))
}

// found reports whether a burst gave exactly one event, of its class and with edges within 0.3 ms.
func (b burst) found(events []monitor.Event) bool {
	its := b.during(events)
	return len(its) == 1 && its[0].Class == b.class && b.edgeErrorS(its[0]) <= 0.3e-3
}

// monitor runs the monitor over air, and returns its events.
func (w workspace) monitor(model string, a *air, flags ...string) []monitor.Event {
	w.Helper()
	w.write("air.cf32", a.raw)
	text, _ := w.run(append([]string{"monitor", model, "air.cf32", "--rate", fmt.Sprint(a.rateHz), "--json"}, flags...)...)
	return w.events(text)
}

func (w workspace) events(text string) (events []monitor.Event) {
	w.Helper()
	for line := range strings.Lines(text) {
		var event monitor.Event
		w.decode([]byte(line), &event)
		events = append(events, event)
	}
	return events
}
