// Package iqstep is what the feature steps that work on complex samples share.
package iqstep

import (
	"cmp"
	"context"
	"math/cmplx"
	"sync"

	"gonum.org/v1/gonum/cmplxs"

	"rf-exp.example/rf-exp.git/sdk"
)

// Plugin returns a feature that takes I/Q windows, and whose configuration is a C.
func Plugin[C any](name, summary, schema string, build func(C, sdk.Shape) (sdk.Step, error)) sdk.Plugin {
	return sdk.Plugin{Name: name, Summary: summary, Schema: schema, Feature: feature[C](build)}
}

type feature[C any] func(C, sdk.Shape) (sdk.Step, error)

func (build feature[C]) Build(_ context.Context, req sdk.FeatureRequest) (sdk.Step, error) {
	var config C
	if err := cmp.Or(req.Config.Decode(&config), req.RequireIQ()); err != nil {
		return sdk.Step{}, err
	}
	step, err := build(config, req.Input)
	return step.Spread(), err
}

// Work is one core's memory.
type Work struct {
	// X holds one stream's samples, without any padding.
	X       []complex128
	complex []complex128
	real    []float64
}

// Complex gives n zeros, which last until the next call.
func (w *Work) Complex(n int) []complex128 {
	w.complex = append(w.complex[:0], make([]complex128, n)...)
	return w.complex
}

// Real is as Complex.
func (w *Work) Real(n int) []float64 {
	w.real = append(w.real[:0], make([]float64, n)...)
	return w.real
}

// Center takes the mean out of X, and with it a receiver's DC offset.
func (w *Work) Center() { cmplxs.AddConst(-cmplxs.Sum(w.X)/complex(float64(max(1, len(w.X))), 0), w.X) }

// Power is the mean power of X.
func (w *Work) Power() float64 { return real(cmplxs.Dot(w.X, w.X)) / float64(max(1, len(w.X))) }

// Turn shifts x in frequency, by so many radians a sample.
func Turn(x []complex128, radians float64) {
	turn, step := complex(1, 0), cmplx.Rect(1, radians)
	for n := range x {
		x[n], turn = x[n]*turn, turn*step
	}
}

// Put writes x as one stream of an I/Q window.
func Put(out []float32, x []complex128, stream, streams int) {
	for n, sample := range x {
		out[2*n*streams+stream], out[(2*n+1)*streams+stream] = float32(real(sample)), float32(imag(sample))
	}
}

// Power is the square of x's magnitude.
func Power(x complex128) float64 { return real(x)*real(x) + imag(x)*imag(x) }

var works = sync.Pool{New: func() any { return new(Work) }}

// EachStream returns the step that calls apply on each stream of each window, with the window's whole output, cleared.
func EachStream(input, output sdk.Shape, apply func(w *Work, row sdk.Row, stream int, out []float32)) sdk.Step {
	samples, streams := input[0], input[2]
	return sdk.EachWindow(output, func(row sdk.Row, in, out []float32) {
		w := works.Get().(*Work)
		defer works.Put(w)
		clear(out)
		for stream := range streams {
			w.X = w.X[:0]
			for at := stream; at < min(int(row.Valid), samples)*2*streams; at += 2 * streams {
				w.X = append(w.X, complex(float64(in[at]), float64(in[at+streams])))
			}
			apply(w, row, stream, out)
		}
	})
}
