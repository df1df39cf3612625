package sdk

import "context"

// Task decides what a model is asked to tell apart.
type Task interface {
	// Classify is called once before training, also by `vet`.
	// Refuse an item that lacks a label with a [ConfigError] that names the item.
	Classify(ctx context.Context, req TaskRequest) (Classification, error)
}

// TaskRequest lists everything that needs a class.
type TaskRequest struct {
	Config Config
	Items  []Item
}

// Item is a recording, or one labelled segment of it.
type Item struct {
	// Name is the recording's, for messages.
	Name   string
	Labels Labels
}

// Classification gives every item a class.
type Classification struct {
	// Head holds the classes that the model learns.
	Head Head
	// Targets holds an index into Head.Classes for each item.
	Targets []int32
	// Views are coarser groupings of the classes, scored beside them.
	Views []View
}

// Unknown is the answer for a signal of none of a model's classes.
const Unknown = "unknown"

// Head is one set of classes that a model chooses among.
type Head struct {
	Name    string   `json:"name"`
	Classes []string `json:"classes"`
}

// View groups a head's classes, as "protocol" groups the joint ones.
type View struct {
	Head
	// Groups holds an index into the view's Classes for each class of the head.
	Groups []int32 `json:"groups"`
}
