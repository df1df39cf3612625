package sigmf

import "rf-exp.example/rf-exp.git/sdk"

// Describe returns the metadata for a recording written as cf32_le, given the data file's SHA-512.
func Describe(r sdk.Recording, sha512 string) Meta {
	meta := Meta{
		Global: Global{
			Version: "1.2.0", Datatype: "cf32_le", SampleRateHz: Number(r.SampleRateHz), Channels: Number(r.Streams), SHA512: sha512,
			Recorder: "rf-exp", Extensions: []Extension{own}, Labels: r.Labels, Simulated: r.Simulated,
		},
		Captures:    []Capture{{CenterHz: Number(r.CenterHz)}},
		Annotations: []Annotation{},
	}
	if r.Simulated {
		meta.Global.Description = "SIMULATED data: no radio received these samples."
	}
	for _, segment := range r.Segments {
		meta.Annotations = append(meta.Annotations, Annotation{Start: Number(segment.Start), Samples: Number(segment.Samples), Segment: true, Labels: segment.Labels})
	}
	return meta
}
