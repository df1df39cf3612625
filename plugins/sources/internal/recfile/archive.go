package recfile

import (
	"archive/tar"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rf-exp.example/rf-exp.git/internal/samplefile"
	"rf-exp.example/rf-exp.git/internal/sampleformat"
	"rf-exp.example/rf-exp.git/internal/sigmf"
	"rf-exp.example/rf-exp.git/sdk"
)

const collectionSuffix = ".sigmf-collection"

// openArchive describes the recordings of a .sigmf file, which is a tar. They are read where they lie.
func openArchive(archive part, stated Stated) (found []Found, err error) {
	members, err := tarMembers(archive)
	if err != nil {
		return nil, fmt.Errorf("it is not a whole, uncompressed tar archive (%w); copy it again, or unpack it", err)
	}
	claimed := map[string]bool{}
	find := func(name string) (part, error) {
		if member, ok := members[name]; ok {
			claimed[name] = true
			return member, nil
		}
		return part{}, fs.ErrNotExist
	}
	for _, kind := range []struct {
		ending string
		open   func(shelf, part, Stated) (Found, error)
	}{{collectionSuffix, openCollection}, {sigmf.MetaSuffix, openPair}} {
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if ending(name) != kind.ending || claimed[name] || hidden(name) {
				continue
			}
			f, err := kind.open(find, members[name], stated)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			found = append(found, f)
		}
	}
	if len(found) == 0 {
		return nil, errors.New("the archive holds no .sigmf-meta file; pack each recording with its metadata")
	}
	return found, nil
}

func tarMembers(archive part) (map[string]part, error) {
	members := map[string]part{}
	return members, archive.read(func(r *io.SectionReader) error {
		for entries := tar.NewReader(r); ; {
			header, err := entries.Next()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if header.Typeflag == tar.TypeGNUSparse || header.PAXRecords["GNU.sparse.major"]+header.PAXRecords["GNU.sparse.size"] != "" {
				return fmt.Errorf("%s is stored sparse", header.Name)
			}
			if name := path.Clean(header.Name); header.Typeflag == tar.TypeReg {
				offset, _ := r.Seek(0, io.SeekCurrent) // It only tells the position.
				members[name] = part{path: archive.path, member: name, offset: offset, size: header.Size}
			}
		}
	})
}

// stream is one entry of a collection, as {"name": ..., "hash": ...} or as the older [name, hash].
type stream struct{ Name, Hash string }

func (s *stream) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &[]*string{&s.Name, &s.Hash}) == nil {
		return nil
	}
	return json.Unmarshal(data, (*struct{ Name, Hash string })(s))
}

// openCollection joins the recordings that a collection lists, as the streams of one.
func openCollection(find shelf, list part, stated Stated) (Found, error) {
	var file struct {
		Collection struct {
			Streams []stream `json:"core:streams"`
		}
	}
	if err := list.decode(&file); err != nil {
		return Found{}, err
	}
	if count := len(file.Collection.Streams); count == 0 || count > mostChannels {
		return Found{}, errors.New("it lists no recording, or too many, under collection and core:streams; mend it")
	}
	var all Found
	for i, s := range file.Collection.Streams {
		name := strings.TrimSuffix(s.Name, sigmf.MetaSuffix)
		sidecar, err := find(filepath.Join(filepath.Dir(list.name()), name+sigmf.MetaSuffix))
		if err != nil { // Archives give each recording a folder.
			sidecar, err = find(filepath.Join(filepath.Dir(list.name()), name, name+sigmf.MetaSuffix))
		}
		if err != nil || !filepath.IsLocal(name) {
			return all, fmt.Errorf("it lists %s%s, which is not beside it; put it there", name, sigmf.MetaSuffix)
		}
		f, err := openPair(find, sidecar, stated)
		if err != nil {
			return all, fmt.Errorf("%s: %w", name, err)
		}
		if i == 0 {
			all.Recording = sdk.Recording{
				Path: list.path, Member: list.member, Format: f.Format, Layout: &sdk.Layout{}, Samples: f.Samples, SampleRateHz: f.SampleRateHz,
				CenterHz: f.CenterHz, Labels: f.Labels, Segments: f.Segments, Captures: f.Captures,
			}
			all.Remarks = f.Remarks
		}
		all.addStreams(f, name)
		if waived := func(waiver string) bool { return waives(waiver, sidecar.name()) }; s.Hash != "" && !slices.ContainsFunc(stated.IgnoreHash, waived) {
			all.Checksums = append(all.Checksums, sdk.Checksum{File: all.relative(sidecar.path), Offset: sidecar.offset, Bytes: sidecar.size, Algorithm: "sha512", Sum: s.Hash,
				WayOut: fmt.Sprintf("if you edited that metadata, add `ignoreHash: [%q]` beside the collection's `path` in the spec", name)})
		}
	}
	return all, nil
}

// addStreams adds one receiver's recording to a collection's.
func (f *Found) addStreams(receiver Found, name string) {
	for _, fault := range receiver.Faults {
		f.fault("%s: %s", name, fault)
	}
	sameCuts := slices.EqualFunc(f.Segments, receiver.Segments, func(a, b sdk.Segment) bool { return a.Start == b.Start && a.Samples == b.Samples })
	if receiver.Samples != f.Samples || receiver.SampleRateHz != f.SampleRateHz || !sameCuts {
		f.fault("%s differs from its first recording in length, rate, gaps or annotations, so they are not the streams of one; name the recordings themselves", name)
		f.Samples, f.Segments = min(f.Samples, receiver.Samples), nil
	}
	format, _ := sampleformat.Parse(receiver.Format) // openPair wrote it.
	plane := samplefile.Interleaved(format, receiver.Streams, 0)
	if receiver.Layout != nil {
		plane = receiver.Layout.Planes[0]
	}
	plane.File, plane.FirstStream = f.relative(receiver.Path), f.Streams
	for _, checksum := range receiver.Checksums {
		checksum.File = plane.File
		f.Checksums = append(f.Checksums, checksum)
	}
	f.Layout.Planes, f.Sidecars = append(f.Layout.Planes, plane), append(f.Sidecars, receiver.Sidecars...)
	f.Streams, f.Simulated = f.Streams+receiver.Streams, f.Simulated || receiver.Simulated
}

// relative gives a file as a plane or a checksum names it.
func (f *Found) relative(file string) string {
	if file == f.Path {
		return ""
	}
	relative, _ := filepath.Rel(filepath.Dir(f.Path), file) // Both are absolute.
	return relative
}
