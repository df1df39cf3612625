package tasks

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"rf-exp.example/rf-exp.git/sdk"
)

func items(pairs ...string) sdk.TaskRequest {
	var req sdk.TaskRequest
	for _, pair := range pairs {
		transmitter, protocol, _ := strings.Cut(pair, "/")
		req.Items = append(req.Items, sdk.Item{Name: pair, Labels: sdk.Labels{"transmitter": transmitter, "protocol": protocol}})
	}
	return req
}

func TestClassesAreTheSortedValues(t *testing.T) {
	req := items("meb/4G", "bes/802.11a", "bes/4G", "meb/4G")
	transmitters := sdk.Head{Name: "transmitter", Classes: []string{"bes", "meb"}}
	protocols := sdk.Head{Name: "protocol", Classes: []string{"4G", "802.11a"}}
	for _, c := range []struct {
		plugin sdk.Plugin
		want   sdk.Classification
	}{
		{Protocol, sdk.Classification{Head: protocols, Targets: []int32{0, 1, 0, 0}}},
		{Transmitter, sdk.Classification{Head: transmitters, Targets: []int32{1, 0, 0, 1}}},
		{Joint, sdk.Classification{
			Head:    sdk.Head{Name: "joint", Classes: []string{"bes_4G", "bes_802.11a", "meb_4G"}},
			Targets: []int32{2, 1, 0, 2},
			Views:   []sdk.View{{Head: transmitters, Groups: []int32{0, 0, 1}}, {Head: protocols, Groups: []int32{0, 1, 0}}},
		}},
	} {
		if got, err := c.plugin.Task.Classify(t.Context(), req); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, %v; want %+v", c.plugin.Name, got, err, c.want)
		}
	}
}

func TestAnyLabelCanBeChosen(t *testing.T) {
	req := items("meb/4G", "bes/802.11a", "bes/4G")
	for config, want := range map[string]string{
		`{"by": "transmitter"}`:               "transmitter [bes meb] [1 0 0] 0",
		`{"by": ["protocol"]}`:                "protocol [4G 802.11a] [0 1 0] 0",
		`{"by": ["protocol", "transmitter"]}`: "protocol_transmitter [4G_bes 4G_meb 802.11a_bes] [1 2 0] 2",
	} {
		req.Config = sdk.Config(config)
		got, err := Label.Task.Classify(t.Context(), req)
		if text := fmt.Sprintln(got.Head.Name, got.Head.Classes, got.Targets, len(got.Views)); err != nil || text != want+"\n" {
			t.Errorf("%s: got %s, %v; want %s", config, text, err, want)
		}
	}
}

func TestBadLabelsAreRefused(t *testing.T) {
	for want, req := range map[string]sdk.TaskRequest{
		`recording bes/ has no label "protocol"`: items("bes/4G", "bes/"),
		`both give the class "a_b_c"`:            items("a_b/c", "a/b_c"),
	} {
		if _, err := Joint.Task.Classify(t.Context(), req); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
