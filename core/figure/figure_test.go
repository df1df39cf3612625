package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
	"testing"

	"rf-exp.example/rf-exp.git/core/results"
)

// texts parses an SVG strictly, and gives what its text elements say.
func texts(t *testing.T, svg []byte) (found []string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "text" {
			found = append(found, "")
			err = decoder.DecodeElement(&found[len(found)-1], &start)
		}
		if errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
	}
}

// drawings has one of each kind, which shows a name, and has the least that it can be given.
func drawings(name string) []Drawing {
	signals := []results.Signal{{Class: name, Samples: 1, SpectrumDB: []float32{-300, -300}, Spectrogram: [][]byte{{0, 0}}}}
	points := []Point{{X: 1, Y: 1, Bounds: &[2]float64{1, 1}}}
	return []Drawing{
		Confusion{Classes: []string{name, "none"}, Counts: [][]int{{3, 0}, {0, 0}}},
		Map{Classes: []string{"none"}, Points: [][2]float32{{0, 0}}, Of: []int32{0}},
		Chart{Series: []Series{{Name: name, Points: append(points, Point{X: 2, Y: math.NaN()})}}},
		Ranges{Names: []string{name}, Points: points}, Spectra(signals), Spectrograms(signals),
	}
}

func TestNamesStayTextAndFiguresRepeat(t *testing.T) {
	for _, name := range []string{`<text a="&`, `)\(%_$|'`, "信号 Ωж", "שלום 📡"} {
		for _, drawing := range drawings(name) {
			f := Figure{Mark: "SIMULATED data", Drawing: drawing}
			for format, render := range []func() ([]byte, error){f.SVG, f.PDF} {
				first, err := render()
				if again, _ := render(); err != nil || !bytes.Equal(first, again) {
					t.Fatalf("%T with %q: not the same bytes twice (%v)", drawing, name, err)
				}
				if format > 0 {
					continue
				}
				_, unnamed := drawing.(Map)
				if shown := texts(t, first); !slices.Contains(shown, f.Mark) || !unnamed && !slices.Contains(shown, name) || bytes.Contains(first, []byte("NaN")) {
					t.Errorf("%T with %q shows %q, or has a NaN", drawing, name, shown)
				}
			}
		}
	}
}

func TestPDFSpellsOutWhatItsFontLacks(t *testing.T) {
	if got, _ := newLettering(true).set("é Ωж 信", tickSize); got != "é Ωж [4FE1]" {
		t.Errorf("got %q", got)
	}
}

func TestSeriesDifferWithoutColour(t *testing.T) {
	for i, m := range markers {
		if slices.Contains(markers[:i], m) || i > 0 && reflect.DeepEqual(look(i).line().Dashes, look(i-1).line().Dashes) {
			t.Errorf("series %d looks like an earlier one", i)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	var labels []string
	for _, tick := range (roundTicks{most: 6}).Ticks(-0.13, 0.31) {
		labels = append(labels, tick.Label)
	}
	if want := []string{"−0.1", "0.0", "0.1", "0.2", "0.3"}; !slices.Equal(labels, want) {
		t.Errorf("got %q, want %q", labels, want)
	}
}
