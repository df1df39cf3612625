package papercnn

import (
	"bytes"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
	"rf-exp.example/rf-exp.git/sdk/random"
)

var paperShape = sdk.Shape{1024, 4, 1}

func request(shape sdk.Shape, classes int, seed uint64) sdk.ModelRequest {
	return sdk.ModelRequest{
		Config: sdk.Config(`{"optimizer": "adam", "rate": 0.001}`),
		Input:  shape, Head: sdk.Head{Classes: make([]string, classes)}, Batch: 256, Seed: seed,
	}
}

func build(t testing.TB, shape sdk.Shape, classes int, seed uint64) sdk.Network {
	t.Helper()
	net, err := Plugin.Model.Build(t.Context(), request(shape, classes, seed))
	if err != nil {
		t.Fatal(err)
	}
	return net
}

// noise returns the batch that testdata/pytorch.py makes for a step.
func noise(shape sdk.Shape, rows, classes, step int) sdk.TrainRequest {
	req := sdk.TrainRequest{Batch: sdk.Batch{
		Data: make([]float32, rows*shape.Size()), Shape: shape, Rows: make([]sdk.Row, rows),
	}}
	stream := random.Seed(1, "windows", step)
	for i := range req.Batch.Data {
		req.Batch.Data[i] = float32(random.At(stream, uint64(i))>>40)/(1<<23) - 1
	}
	for row := range rows {
		req.Targets = append(req.Targets, int32((step+5*row)%classes))
	}
	return req
}

func train(t testing.TB, net sdk.Network, req sdk.TrainRequest) float64 {
	t.Helper()
	loss, err := net.Train(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return loss
}

func predict(t testing.TB, net sdk.Network, batch sdk.Batch, classes int) []float32 {
	t.Helper()
	scores := make([]float32, len(batch.Rows)*classes)
	if err := net.Predict(t.Context(), sdk.PredictRequest{Batch: batch, Scores: scores}); err != nil {
		t.Fatal(err)
	}
	return scores
}

func save(t testing.TB, net sdk.Network) []byte {
	t.Helper()
	var file bytes.Buffer
	metadata := map[string]string{"classes": "a,b,c", "simulated": "true"}
	if err := net.Save(t.Context(), sdk.SaveRequest{To: &file, Metadata: metadata}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
