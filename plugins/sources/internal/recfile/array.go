package recfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/sdk"
)

// array is a NumPy or MATLAB array, as it lies in its file.
type array struct {
	// name is empty for a file's only array.
	name        string
	shape       []int64
	columnMajor bool
	// planes has the type and place of its values, then those of any imaginary parts that lie apart.
	// It is empty if they are of no sample type.
	planes    []sdk.Plane
	checksums []sdk.Checksum
	// texts reads every value as a label.
	texts func() ([]string, error)
}

// Axis is what one axis of an array runs over.
type Axis string

const (
	axisWindow Axis = "window"
	axisTime   Axis = "time"
	axisIQ     Axis = "iq"
	axisStream Axis = "stream"

	// fewStreams is the longest axis that is taken for receivers where it could be windows.
	fewStreams = 8
)

var errNoSamples = errors.New("is neither complex nor has an I/Q axis of length 2")

// count multiplies out a shape. It gives -1 for one that no file could hold.
func count(shape []int64) int64 {
	total := int64(1)
	for _, n := range shape {
		if n < 0 || n > 0 && total > 1<<52/n {
			return -1
		}
		total *= n
	}
	return total
}

// arraysOpener returns the opener that makes a recording of each array of samples in a file.
func arraysOpener(list func(part) ([]array, error)) func(part, Stated) ([]Found, error) {
	return func(file part, stated Stated) (found []Found, err error) {
		arrays, err := list(file)
		if err != nil {
			return nil, err
		}
		var names, others []string
		for _, a := range arrays {
			names = append(names, a.name)
			if a.name != "" && (stated.Array != "" && a.name != stated.Array || slices.Contains(slices.Collect(maps.Values(stated.LabelArrays)), a.name)) {
				continue
			}
			f, err := a.describe(file.path, stated.Axes)
			if err == nil {
				err = f.labelRows(arrays, stated.LabelArrays)
			}
			if about := strings.TrimSpace(fmt.Sprint(a.name, " ", a.shape)); errors.Is(err, errNoSamples) && stated.Array == "" {
				others = append(others, about)
			} else if err != nil {
				return nil, fmt.Errorf("the array %s %w", about, err)
			} else {
				found = append(found, f)
			}
		}
		switch {
		case len(found) == 0 && stated.Array != "":
			return nil, fmt.Errorf("it has no array %q; %s", stated.Array, words.Suggest(stated.Array, names))
		case len(found) == 0:
			return nil, fmt.Errorf("each of its arrays (%s) %w; save complex samples, or give `axes` in a spec", words.Few(others), errNoSamples)
		case len(others) > 0:
			found[0].remark("also has arrays that are not I/Q samples, and are passed over (%s)", words.Few(others))
		}
		if len(found) == 1 && stated.Array == "" {
			found[0].Member = ""
		}
		return found, nil
	}
}

// describe lays a recording over the array. Ready-cut windows become its segments.
func (a array) describe(path string, axes []Axis) (f Found, err error) {
	if len(a.planes) == 0 || count(a.shape) < 1 {
		return f, errNoSamples
	}
	format, _ := sampleformat.Parse(a.planes[0].Format) // The readers give only sample types.
	isComplex, guessed := format.IsComplex() || len(a.planes) == 2, axes == nil
	if guessed {
		if axes, err = guessAxes(a.shape, isComplex); err != nil {
			return f, err
		}
	} else if len(axes) != len(a.shape) {
		return f, fmt.Errorf("has not the %d axes that `axes` names; name each once", len(axes))
	}
	length, stride := map[Axis]int64{axisWindow: 1, axisStream: 1}, map[Axis]int64{}
	for i, axis := range axes {
		if _, twice := stride[axis]; twice && axis != "" {
			return f, fmt.Errorf("has %q twice in `axes`; name each once", axis)
		}
		if length[axis], stride[axis] = a.shape[i], count(a.shape[i+1:]); a.columnMajor {
			stride[axis] = count(a.shape[:i])
		}
	}
	if length[axisTime] == 0 || length[axisStream] > mostChannels || length[axisIQ] != 0 && (isComplex || length[axisIQ] != 2) {
		return f, errors.New("does not fit its `axes`: it needs \"time\", and \"iq\" is for a real array's axis of length 2")
	}
	planes := slices.Clone(a.planes)
	if length[axisIQ] == 2 {
		if format = format.Complex(); stride[axisIQ] != 1 || planes[0].Unscaled {
			planes = append(planes, planes[0])
			planes[1].Quadrature, planes[1].Offset = true, planes[0].Offset+stride[axisIQ]*int64(format.Size()/2)
		}
	}
	for i := range planes {
		p := &planes[i]
		element, _ := sampleformat.Parse(p.Format)
		size := int64(element.Size())
		p.Streams, p.RowStride, p.SampleStride, p.StreamStride = int(length[axisStream]), size*stride[axisWindow], size*stride[axisTime], size*stride[axisStream]
	}
	if len(planes) == 2 {
		format = format.Complex()
	} else {
		planes[0].Format = format.String()
	}
	f.Recording = sdk.Recording{
		Path: path, Member: a.name, Format: format.String(), Layout: &sdk.Layout{Planes: planes}, Checksums: a.checksums,
		Samples: length[axisWindow] * length[axisTime], Streams: int(length[axisStream]),
	}
	if rows := length[axisWindow]; rows > mostRows {
		return f, fmt.Errorf("has %d windows, past the limit of %d in one array; split it", rows, mostRows)
	} else if rows > 1 {
		f.Layout.RowSamples = length[axisTime]
		for row := range rows {
			f.Segments = append(f.Segments, sdk.Segment{Start: row * length[axisTime], Samples: length[axisTime]})
		}
	}
	if guessed && (len(f.Segments) > 0 || f.Streams > 1) {
		f.remark("is read as %s of %s from %s; `axes` in a spec can say otherwise", words.Count(length[axisWindow], "window"), words.Count(length[axisTime], "sample"), words.Count(f.Streams, "stream"))
	}
	return f, nil
}

// mostRows bounds the memory that describes ready-cut windows.
const mostRows = 4_000_000

// guessAxes names the axes where their lengths leave little doubt. One of length 1 gets no name.
func guessAxes(shape []int64, isComplex bool) ([]Axis, error) {
	axes := make([]Axis, len(shape))
	var open []int
	for i, n := range shape {
		switch couldBeIQ := n == 2 && !isComplex; {
		case couldBeIQ && slices.Contains(axes, axisIQ):
			return nil, errors.New("has two axes of length 2, either of which could be I/Q; give `axes` in a spec")
		case couldBeIQ:
			axes[i] = axisIQ
		case n > 1:
			open = append(open, i)
		}
	}
	few := func(k int) bool { return shape[open[k]] <= fewStreams }
	var names []Axis
	switch rank := len(open); {
	case rank == 0 || !isComplex && !slices.Contains(axes, axisIQ):
		return nil, errNoSamples
	case rank == 1:
		names = []Axis{axisTime}
	case rank == 2 && few(1) && !few(0):
		names = []Axis{axisTime, axisStream}
	case rank == 2 && few(0) && !few(1) && isComplex:
		names = []Axis{axisStream, axisTime}
	case rank == 2:
		names = []Axis{axisWindow, axisTime}
	case rank == 3 && few(2) && !few(1):
		names = []Axis{axisWindow, axisTime, axisStream}
	case rank == 3 && few(1) && !few(2):
		names = []Axis{axisWindow, axisStream, axisTime}
	default:
		return nil, errors.New("could be read in several ways; give `axes` in a spec, such as [\"window\", \"time\", \"iq\"]")
	}
	for k, i := range open {
		axes[i] = names[k]
	}
	return axes, nil
}
