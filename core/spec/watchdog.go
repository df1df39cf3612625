package spec

import (
	"fmt"
	"runtime/metrics"
	"time"

	"rf-exp.example/rf-exp.git/internal/limit"
)

// evaluate gives up on a spec that takes too much time or memory. CUE cannot be cancelled, so the
// program should then end.
func evaluate(file string, text []byte, tags []string) (*Document, error) {
	var document *Document
	done, heap := make(chan error, 1), []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	inUse := func() int64 {
		metrics.Read(heap)
		return int64(heap[0].Value.Uint64() + heap[1].Value.Uint64())
	}
	before, deadline, tick := inUse(), time.After(limit.EvaluationTime), time.Tick(10*time.Millisecond)
	go func() {
		var err error
		document, err = evaluateUnwatched(file, text, tags)
		done <- err
	}()
	const wayOut = "; look for a huge range or an endless recursion, and name recordings by a glob or a table"
	for {
		select {
		case err := <-done:
			return document, err
		case <-deadline:
			return nil, &Error{Where: file, Message: fmt.Sprintf("it is past the limit of %s on evaluation time%s", limit.EvaluationTime, wayOut)}
		case <-tick:
			if err := limit.Size("evaluation memory", inUse()-before, limit.EvaluationBytes); err != nil {
				return nil, &Error{Where: file, Message: fmt.Sprintf("it needs over %v%s", err, wayOut)}
			}
		}
	}
}
