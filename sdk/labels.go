package sdk

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Labels says what a recording holds, such as {"protocol": "4G", "day": "1"}.
type Labels map[string]string

// UnmarshalJSON takes a number for its text, since `day: 2` and `day: "2"` mean the same to users.
func (l *Labels) UnmarshalJSON(data []byte) error {
	var values map[string]json.RawMessage
	if err := json.Unmarshal(data, &values); err != nil {
		return err
	}
	*l = make(Labels, len(values))
	for name, value := range values {
		var text string
		if json.Unmarshal(value, &text) != nil {
			text = string(value)
		}
		(*l)[name] = text
	}
	return nil
}

// With returns l and more together. Where both have a name, more wins.
func (l Labels) With(more Labels) Labels {
	merged := make(Labels, len(l)+len(more))
	maps.Copy(merged, l)
	maps.Copy(merged, more)
	return merged
}

// Names returns the labels' names, sorted.
func (l Labels) Names() []string {
	return slices.Sorted(maps.Keys(l))
}

// String gives the form "day=1, protocol=4G".
func (l Labels) String() string {
	pairs := l.Names()
	for i, name := range pairs {
		pairs[i] = name + "=" + l[name]
	}
	return strings.Join(pairs, ", ")
}
