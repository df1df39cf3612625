// Package powder is the source for the POWDER recordings of the GENESYS lab, Northeastern University.
package powder

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/words"
	"rf-exp.example/rf-exp.git/plugins/sources/internal/recfile"
	"rf-exp.example/rf-exp.git/sdk"
)

//go:embed schema.cue
var schema string

// Plugin is the source `powder`.
var Plugin = sdk.Plugin{Name: "powder", Summary: "Reads the POWDER download: 3 protocols, 4 transmitters, 2 days, 5 sets", Schema: schema, Source: source{}}

const (
	folderName = "GlobecomPOWDER"
	howToGet   = "download it from https://repository.library.northeastern.edu/files/neu:gm80mp276, unpack it, and give the path of " + folderName
)

type source struct{}

func (source) Open(_ context.Context, req sdk.OpenRequest) (sdk.Collection, error) {
	var config struct{ Path string }
	if err := req.Config.Decode(&config); err != nil {
		return sdk.Collection{}, err
	}
	folder := config.Path
	if !isFolder(folder) {
		return sdk.Collection{}, sdk.ConfigErrorf("path", "there is no folder %s; if you lack POWDER, %s", folder, howToGet)
	}
	if inner := filepath.Join(folder, folderName); isFolder(inner) {
		folder = inner
	}

	found := sdk.Collection{Name: "POWDER"}
	var absent, resized []string
	for _, name := range pairNames() {
		recording, whole, err := openPair(folder, name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			absent = append(absent, name)
			continue
		case err != nil:
			return sdk.Collection{}, sdk.ConfigErrorf("path", "%s: %v", filepath.Join(folder, name+".bin"), err)
		case !whole:
			resized = append(resized, name)
		}
		if recording.Samples > 0 {
			found.Recordings = append(found.Recordings, recording)
		}
	}
	if len(found.Recordings) == 0 {
		return sdk.Collection{}, sdk.ConfigErrorf("path", "%s has no POWDER pair, such as 4G_Day_1_bes_s1.bin with its .json; %s", folder, howToGet)
	}
	if len(absent) > 0 {
		found.Missing = append(found.Missing, fmt.Sprintf("the .bin or .json is missing from %d of the 120 pairs (%s)", len(absent), words.Few(absent)))
	}
	if len(resized) > 0 {
		found.Missing = append(found.Missing, fmt.Sprintf("the size is not the stated one in %s (%s)", words.Count(len(resized), "file"), words.Few(resized)))
	}
	return found, nil
}

// openPair describes one recording by its file's size, and tells whether that is the stated size.
func openPair(folder, name string) (recording sdk.Recording, whole bool, err error) {
	path := filepath.Join(folder, name+".bin")
	info, err := os.Stat(path)
	if err != nil {
		return recording, false, err
	}
	sidecar, err := recfile.ReadPowder(filepath.Join(folder, name+".json"))
	if err != nil {
		return recording, false, err
	}
	format, err := sampleformat.Parse(sidecar.Format)
	if err != nil {
		return recording, false, err
	}
	recording = sidecar
	if info.Size() == 2*sidecar.Samples*int64(format.Size()) && sidecar.Samples > 0 {
		recording.Faults = []string{recfile.SizeFault(info.Size(), sidecar.Samples, format)}
	}
	recording.Name, recording.Path, recording.Format = name, path, format.String()
	recording.Samples = info.Size() / int64(format.Size())
	return recording, info.Size() == sidecar.Samples*int64(format.Size()), nil
}

// pairNames lists the 120 pairs of a whole download.
func pairNames() []string {
	var names []string
	for _, protocol := range []string{"4G", "5G", "WiFi"} {
		for day := 1; day <= 2; day++ {
			for _, site := range []string{"bes", "browning", "honors", "meb"} {
				for set := 1; set <= 5; set++ {
					names = append(names, fmt.Sprintf("%s_Day_%d_%s_s%d", protocol, day, site, set))
				}
			}
		}
	}
	return names
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
