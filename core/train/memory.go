package train

import (
	"rf-exp.example/rf-exp.git/internal/limit"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// bytesOf is the size of so many float32 arrays of a shape. It stays clear of overflow.
func bytesOf(count int, shape sdk.Shape) int64 {
	bytes := 4 * float64(count)
	for _, n := range shape {
		bytes *= float64(n)
	}
	return int64(min(bytes, 1<<55))
}

// checkBatch refuses a batch of windows that no machine would hold.
func checkBatch(batch int, window sdk.Shape) error {
	if err := limit.Size("batch memory", bytesOf(batch, window), limit.BatchBytes); err != nil {
		return sdk.ConfigErrorf("", "%s of %s need %v; lower train.batch, or shorten the window", words.Count(batch, "window"), window, err)
	}
	return nil
}

// checkModel does so for a network, from its description. It counts each weight with its gradient and two
// running means, and each output with its gradient and one more copy.
func checkModel(batch int, network sdk.Description) error {
	var bytes int64
	for _, layer := range network.Layers {
		bytes = min(1<<56, bytes+bytesOf(4, sdk.Shape{layer.Parameters})+bytesOf(3*batch, layer.Output))
	}
	if err := limit.Size("model memory", bytes, limit.ModelBytes); err != nil {
		return sdk.ConfigErrorf("", "training it needs about %v; make it smaller, or lower train.batch", err)
	}
	return nil
}
