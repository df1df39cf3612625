package autocorrelation

import (
	_ "embed"
	"math/cmplx"

	"rf-exp.example/rf-exp.git/plugins/features/internal/iqstep"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed symbol.cue
var symbolSchema string

// Symbol is the feature `symbol`.
var Symbol = iqstep.Plugin("symbol", "Cuts out one OFDM symbol, found by its prefix", symbolSchema, buildSymbol)

func buildSymbol(c struct{ Size, Prefix int }, input sdk.Shape) (sdk.Step, error) {
	if c.Size+c.Prefix > input[0] {
		return sdk.Step{}, sdk.ConfigErrorf("size", "a symbol and its prefix do not fit a window of %d samples; raise windows.length", input[0])
	}
	streams := input[2]
	return iqstep.EachStream(input, sdk.Shape{c.Size, 2, streams}, func(w *iqstep.Work, _ sdk.Row, stream int, out []float32) {
		if len(w.X) < c.Size+c.Prefix {
			return
		}
		r, start := config{Span: c.Prefix}.runningSums(w, c.Size, w.Power()).strongest(0, 1)
		// Starting in mid-prefix leaves room for an error either way.
		symbol := w.X[start+c.Prefix/2:][:c.Size]
		iqstep.Turn(symbol, -cmplx.Phase(r)/float64(c.Size))
		iqstep.Put(out, symbol, stream, streams)
	}), nil
}
