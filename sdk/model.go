package sdk

import (
	"context"
	"io"
)

// Model builds networks.
type Model interface {
	// Build is called before training, also by `vet`, so leave large buffers to the first batch.
	// It replaces any network built before. Refuse a shape that does not fit with a [ConfigError].
	Build(ctx context.Context, req ModelRequest) (Network, error)
}

// ModelRequest asks for a freshly initialised network.
type ModelRequest struct {
	Config Config
	Input  Shape
	Head   Head
	// Views are the task's groupings of the classes, for a network with a head for each.
	Views []View
	// Batch is the most windows that one call will bring.
	Batch int
	// Epochs is the most that training will last.
	Epochs int
	// Seed names the initial weights and every later draw, such as dropout's.
	Seed uint64
}

// Network is a model built for one input shape and head. Calls come one at a time. After a cancelled
// call the runner discards the network, so it need not stay consistent.
type Network interface {
	// Describe is called once, after Build.
	Describe() Description
	// Train takes one optimiser step, and returns the batch's mean loss before that step.
	Train(ctx context.Context, req TrainRequest) (loss float64, err error)
	// EndEpoch is called after each epoch's validation and before its checkpoint.
	EndEpoch(ctx context.Context, req EpochRequest) error
	// Predict scores a batch with dropout off. It must not change the network.
	Predict(ctx context.Context, req PredictRequest) error
	// Save writes all that training needs to go on to the same bytes: weights, optimiser state and
	// the position of any random stream.
	Save(ctx context.Context, req SaveRequest) error
	// Load restores what Save wrote, into a network built from the same configuration, input and head.
	Load(ctx context.Context, req LoadRequest) error
}

// Exporter is a [Network] that other tools can use.
type Exporter interface {
	// Export writes the network as ONNX, for prediction with any batch size. It takes "input", a batch
	// of the shape that it was built for, and gives "logits". It is called after Load.
	Export(ctx context.Context, req SaveRequest) error
}

// KernelVariable is the environment variable in which a user, or a cluster's job, asks for a kernel path.
const KernelVariable = "RF_EXP_KERNEL"

// Description tells users what was built.
type Description struct {
	Layers []Layer
	// KernelPath names the arithmetic in use, such as "avx512". Results are the same bytes only on one path.
	KernelPath string
	// SecondsPerWindow is a rough guess, from the shapes alone, at the time to train on one window on
	// this machine. SavedBytes is about what Save writes. `vet` estimates from them; 0 means unknown.
	SecondsPerWindow float64
	SavedBytes       int64
	// Embedding counts the values that the last layer takes for each window. 0 means that none are offered.
	Embedding int
}

// Layer is one line of a network's summary.
type Layer struct {
	// Name says what the layer does, as in "conv 64 x 9, relu".
	Name   string
	Output Shape
	// Parameters counts the trained values.
	Parameters int
}

// Parameters counts the network's trained values.
func (d Description) Parameters() int {
	count := 0
	for _, layer := range d.Layers {
		count += layer.Parameters
	}
	return count
}

// TrainRequest is one training batch.
type TrainRequest struct {
	Batch Batch
	// Targets holds each window's class index.
	Targets []int32
}

// EpochRequest reports a finished epoch.
type EpochRequest struct {
	// Epoch counts from 0.
	Epoch int
	// ValidationLoss is NaN if the split has no validation set.
	ValidationLoss float64
}

// PredictRequest is one batch to score.
type PredictRequest struct {
	Batch Batch
	// Scores takes one logit for each window and class, window by window.
	Scores []float32
	// Embeddings, unless it is nil, takes Description.Embedding values for each window.
	Embeddings []float32
}

// SaveRequest gives a network the file to write.
type SaveRequest struct {
	To io.Writer
	// Metadata holds the class names and the simulated mark. Store it where the format has room.
	Metadata map[string]string
}

// LoadRequest gives a network what Save wrote.
type LoadRequest struct {
	From io.Reader
}
