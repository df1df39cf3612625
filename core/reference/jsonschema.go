package reference

import (
	"encoding/json"

	"cuelang.org/go/cue/token"

	"rf-exp.example/rf-exp.git/core/store"
)

type object = map[string]any

// JSONSchema gives the schema by which editors complete and check YAML and JSON specs. It is looser than
// the CUE: a field under a condition is always allowed, and an unknown plugin may have any fields.
func (r *Reference) JSONSchema() []byte {
	spec := jsonSchema(r.core.value)
	spec["$schema"], spec["title"] = "http://json-schema.org/draft-07/schema#", "An rf-exp spec"
	for _, place := range places {
		entry := propertiesOf(spec)[place.field].(object)
		if place.isList {
			entry = entry["items"].(object)
		}
		names, rules := []object{{"type": "string"}}, []object{{}}
		for _, p := range r.ofKind(place.kind) {
			config := jsonSchema(p.value)
			propertiesOf(config)["use"] = object{}
			names = append(names, object{"const": p.Name, "description": p.Summary + "."})
			rules = append(rules, object{
				"if":   object{"properties": object{"use": object{"const": p.Name}}, "required": []string{"use"}},
				"then": config,
			})
		}
		propertiesOf(entry)["use"].(object)["anyOf"], entry["allOf"] = names, rules
	}
	return store.JSON(spec)
}

func propertiesOf(schema object) object { return schema["properties"].(object) }

var keywords = map[token.Token]string{
	token.GEQ: "minimum", token.LEQ: "maximum", token.GTR: "exclusiveMinimum", token.LSS: "exclusiveMaximum", token.MAT: "pattern",
}

func jsonSchema(v value) object {
	schema := object{}
	set := func(keyword, text string) {
		if keyword != "" && json.Valid([]byte(text)) {
			schema[keyword] = json.RawMessage(text)
		}
	}
	set("const", v.only)
	set("default", v.fallback)
	for _, l := range v.limits {
		set(keywords[l.operator], l.operand)
	}
	if v.kind != "" {
		schema["type"] = v.kind
	}
	if v.items != nil {
		schema["items"], schema["minItems"] = jsonSchema(*v.items), v.fewest
	}
	var choices []object
	for _, choice := range v.choices {
		choices = append(choices, jsonSchema(choice))
	}
	if choices != nil {
		schema["anyOf"] = choices
	}
	if v.kind == "object" {
		addFields(schema, v)
	}
	return schema
}

func addFields(schema object, v value) {
	properties, required := object{}, []string{}
	for _, f := range v.fields {
		property := jsonSchema(f.value)
		if f.doc != "" {
			property["description"] = f.doc
		}
		if otherwise, ok := properties[f.name]; ok {
			property = object{"anyOf": []any{otherwise, property}}
		}
		if properties[f.name] = property; f.required && f.condition == "" {
			required = append(required, f.name)
		}
	}
	schema["properties"], schema["additionalProperties"] = properties, false
	if len(required) > 0 {
		schema["required"] = required
	}
	if v.others != nil {
		schema["additionalProperties"] = jsonSchema(*v.others)
	}
}
