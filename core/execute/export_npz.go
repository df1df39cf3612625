package execute

import (
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"strings"

	"codeberg.org/sbinet/npyio/npy"

	"rf-exp.example/rf-exp.git/core/dataset"
	"rf-exp.example/rf-exp.git/core/spec"
	"rf-exp.example/rf-exp.git/core/train"
	"rf-exp.example/rf-exp.git/sdk"
)

// writeNPZ writes a run's windows as its network takes them, batch by batch.
func (r *Runner) writeNPZ(ctx context.Context, to io.Writer, model *trained, dir string, run int) error {
	d, err := r.reopenData(ctx, dir, run, model)
	if err != nil {
		return err
	}
	classes, _ := d.TestClasses()
	pipeline, err := train.BuildFeatures(ctx, r.Host, model.spec, d.Shape)
	if err != nil {
		return err
	}
	defer pipeline.Release()
	samples, err := d.Open(ctx, r.Host)
	if err != nil {
		return err
	}
	defer samples.Close()

	counts := d.windowCounts()
	task := r.Progress.Start("exporting", int64(counts.Train+counts.Validation+counts.Test))
	defer task.End()
	archive, shape := newNPZ(to), pipeline.Output()
	for _, part := range []dataset.Part{dataset.Train, dataset.Validation, dataset.Test} {
		// The training windows pass as validation windows do, so that no augmentation acts.
		pass := train.Pass{Data: d.Data, Samples: samples, Windows: d.Windows(part), Phase: max(part, dataset.Validation).Phase(), Seed: model.spec.TrainSeed()}
		x, err := archive.stream("x_"+string(part.Phase()), "<f4", append(sdk.Shape{len(pass.Windows)}, shape...))
		if err != nil {
			return err
		}
		var encoded []byte
		err = pipeline.Features(ctx, pass, func(windows []float32) error {
			task.Add(int64(len(windows) / shape.Size()))
			encoded, _ = binary.Append(encoded[:0], binary.LittleEndian, windows) // Floats have a fixed size.
			_, err := x.Write(encoded)
			return err
		})
		if err := cmp.Or(err, archive.addClasses("y_"+string(part.Phase()), pass.Windows)); err != nil {
			return err
		}
	}
	return cmp.Or(
		archive.add("classes", classes),
		archive.add("simulated", model.Simulated),
		archive.add("metadata", spec.Show(model.exportMetadata())),
		archive.close(),
	)
}

// npz is a NumPy archive. Like numpy.savez it does not compress, since noise barely shrinks.
type npz struct {
	buffer *bufio.Writer
	zip    *zip.Writer
}

func newNPZ(to io.Writer) npz {
	buffer := bufio.NewWriterSize(to, 1<<16)
	return npz{buffer, zip.NewWriter(buffer)}
}

func (a npz) create(name string) (io.Writer, error) {
	return a.zip.CreateHeader(&zip.FileHeader{Name: name + ".npy", Method: zip.Store})
}

// add writes an array that is in memory.
func (a npz) add(name string, array any) error {
	entry, err := a.create(name)
	if err != nil {
		return err
	}
	return npy.Write(entry, array)
}

func (a npz) addClasses(name string, windows []dataset.Window) error {
	classes := make([]int64, len(windows))
	for i, window := range windows {
		classes[i] = int64(window.Class)
	}
	entry, err := a.stream(name, "<i8", sdk.Shape{len(windows)})
	if err != nil {
		return err
	}
	return binary.Write(entry, binary.LittleEndian, classes)
}

// stream starts an array, and returns the writer of its values. It writes the header of NumPy's format 1.0
// itself, since npyio takes only whole arrays, and gives an empty one the shape of a scalar.
func (a npz) stream(name, dtype string, shape sdk.Shape) (io.Writer, error) {
	entry, err := a.create(name)
	if err != nil {
		return nil, err
	}
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%s,), }", dtype, strings.ReplaceAll(shape.String(), " x", ","))
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	_, err = entry.Write(append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...))
	return entry, err
}

func (a npz) close() error {
	return cmp.Or(a.zip.SetComment(exporterName), a.zip.Close(), a.buffer.Flush())
}
