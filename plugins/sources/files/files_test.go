package files

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
)

// open writes files into a new folder, and opens the groups, whose paths start from it.
func open(t *testing.T, files map[string]string, groups ...map[string]any) (sdk.Collection, error) {
	folder := filepath.Join(t.TempDir(), "my [old] data")
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	for _, group := range groups {
		group["path"] = filepath.Join(folder, group["path"].(string))
	}
	config, _ := json.Marshal(map[string]any{"recordings": groups})
	return Plugin.Source.Open(t.Context(), sdk.OpenRequest{Config: config})
}

type group = map[string]any

var bytes48 = strings.Repeat("x", 48)

func pair(meta string) map[string]string {
	return map[string]string{"a.sigmf-data": bytes48, "a.sigmf-meta": meta}
}

func TestRecordings(t *testing.T) {
	for _, c := range []struct {
		files map[string]string
		group group
		want  string
	}{
		{
			map[string]string{"lte/a.bin": bytes48, "lte/b.bin": "xx", "lte/._a.bin": "x", "lte/c.txt": "x"},
			group{"path": "lte/*.bin", "format": "ci8", "sampleRateHz": 19.2e6, "labels": group{"protocol": "4G", "day": 2}},
			"a.bin ci8 24x1 1.92e+07 day=2, protocol=4G []; b.bin ci8 1x1 1.92e+07 day=2, protocol=4G []",
		},
		{
			map[string]string{"x/a.cf32": bytes48, "y/a.cf32": bytes48, "y/b.cf64": bytes48, "README.md": "x", ".git/c.cf32": "x"},
			group{"path": "."},
			"x/a.cf32 cf32_le 6x1 0  []; y/a.cf32 cf32_le 6x1 0  []; b.cf64 cf64_le 3x1 0  []",
		},
		{map[string]string{"a.dat": bytes48}, group{"path": "a.dat", "format": "ci16", "streams": 3}, "a.dat ci16_le 4x3 0  []"},
		{
			pair("\ufeff" + `{"global": {"core:datatype": "ci16_le", "core:num_channels": 2, "core:sample_rate": 1E+6, "rf_exp:labels": {"a": "1", "b": "1"}}}`),
			group{"path": "a.*", "labels": group{"b": "2"}},
			"a ci16_le 6x2 1e+06 a=1, b=2 []",
		},
		{
			pair(`{"global": {"core:datatype": "ci8"}, "captures": [{"core:frequency": 1}, {"core:sample_start": 4, "core:frequency": 1},
				{"core:sample_start": 8, "core:frequency": 2}, {"core:sample_start": 12, "core:frequency": 2, "core:global_index": 99}]}`),
			group{"path": "a.sigmf-meta", "sampleRateHz": 5},
			"a ci8 24x1 5  [{0 8 } {8 4 } {12 12 }]",
		},
		{
			pair(`{"_metadata": {"global": {"core:datatype": "cf32"}, "annotations": [{"core:sample_count": 3}]}}`),
			group{"path": "a.sigmf-data"},
			"a cf64_le 3x1 0  []",
		},
		{map[string]string{"a.bin": bytes48, "a.json": `["the user's own notes"]`}, group{"path": "a.bin", "format": "cu8"}, "a.bin cu8 24x1 0  []"},
	} {
		found, err := open(t, c.files, c.group)
		var got []string
		for _, r := range found.Recordings {
			got = append(got, fmt.Sprintf("%s %s %dx%d %g %s %v", r.Name, r.Format, r.Samples, r.Streams, r.SampleRateHz, r.Labels, r.Segments))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("got  %s, %v\nwant %s", strings.Join(got, "; "), err, c.want)
		}
	}
}

func TestWhatIsPassedOverOrOverruledIsSaid(t *testing.T) {
	files := pair(`{"global": {"core:datatype": "ci8", "core:sample_rate": 5e6}}`)
	files["b.complex"], files["README.md"] = bytes48, "x"
	found, err := open(t, files, group{"path": ".", "sampleRateHz": 1e6})
	notes := strings.Join(found.Notes, "\n")
	for _, want := range []string{"b.complex.", "a.sigmf-data: it is taken as 1 MS/s, though its metadata says 5 MS/s"} {
		if err != nil || !strings.Contains(notes, want) || strings.Contains(notes, "README") {
			t.Errorf("got %q, %v; want %q", notes, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	raw := map[string]string{"test.raw": bytes48, "empty.cf32": "", "odd.cf32": "xxx", "a.npy": bytes48}
	for _, c := range []struct {
		files  map[string]string
		groups []group
		want   string
	}{
		{raw, []group{{"path": "test.raw"}}, "test.raw: nothing says what its samples are; give `format`"},
		{raw, []group{{"path": "test.raw", "format": "int8"}}, `"int8" is not a sample format`},
		{raw, []group{{"path": "nowhere/*.bin"}}, "does not exist or matches nothing"},
		{raw, []group{{"path": "empty.cf32"}}, "the file is empty"},
		{raw, []group{{"path": "odd.cf32"}}, "its 3 bytes are not a whole number of 8-byte samples"},
		{raw, []group{{"path": "a.npy", "format": "cf32"}}, "it is not a .npy array"},
		{map[string]string{"a.h5": bytes48}, []group{{"path": "a.h5", "format": "cf32"}}, "holds no recording that can be read"},
		{raw, []group{{"path": "test.raw", "format": "ci8"}, {"path": "*.raw", "format": "ci8"}}, "test.raw is named twice"},
		{map[string]string{"a.sigmf-data": bytes48}, []group{{"path": "."}}, "its metadata, a.sigmf-meta, is missing"},
		{pair(`{"global": `), []group{{"path": "."}}, "a.sigmf-meta, cannot be read"},
		{pair(`{"global": {"core:datatype": "cf32_le"}}`), []group{{"path": ".", "format": "ci8"}}, "gives the format cf32_le, not ci8"},
	} {
		_, err := open(t, c.files, c.groups...)
		if blame, ok := errors.AsType[*sdk.ConfigError](err); !ok || !strings.Contains(blame.Message, c.want) || blame.Path != fmt.Sprintf("recordings[%d].path", len(c.groups)-1) {
			t.Errorf("got  %v\nwant %s", err, c.want)
		}
	}
}

func TestASizeThatContradictsAPowderSidecarIsAFault(t *testing.T) {
	found, err := open(t, map[string]string{"cut.bin": bytes48, "cut.json": `{"global": {"core:datatype": "cf32"}, "annotations": {"core:sample_count": "100"}}`}, group{"path": "."})
	if err != nil || !strings.Contains(fmt.Sprint(found.Recordings[0].Faults), "it has 48 bytes, but its metadata gives 100 samples of cf32_le, which are 800 bytes") {
		t.Errorf("got %+v, %v", found, err)
	}
}
