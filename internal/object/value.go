// Package object reads Kubernetes objects in place, in the protobuf form that
// Crossplane sends. It is the only reader of untyped data: whatever is missing
// or has the wrong type reads as empty, so odd objects cannot cause a panic.
package object

import (
	"iter"
	"time"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// A Value is any JSON value. The zero Value is a missing one.
type Value struct{ v *structpb.Value }

// Get returns the value at a path of field names.
func (v Value) Get(path ...string) Value {
	for _, name := range path {
		v.v = v.v.GetStructValue().GetFields()[name]
	}
	return v
}

// Exists reports whether the value is present and not null.
func (v Value) Exists() bool {
	_, null := v.v.GetKind().(*structpb.Value_NullValue)
	return v.v.GetKind() != nil && !null
}

// IsSet reports whether the value is more than an empty string or list.
func (v Value) IsSet() bool {
	if v.IsText() {
		return v.Text() != ""
	}
	return v.Exists() && (!v.IsList() || v.Len() > 0)
}

// IsText reports whether the value is a string.
func (v Value) IsText() bool {
	_, ok := v.v.GetKind().(*structpb.Value_StringValue)
	return ok
}

// IsMap reports whether the value is a JSON object.
func (v Value) IsMap() bool { return v.v.GetStructValue() != nil }

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v.v.GetListValue() != nil }

// Text returns the value if it is a string.
func (v Value) Text() string { return v.v.GetStringValue() }

// Bool returns the value if it is a boolean.
func (v Value) Bool() bool { return v.v.GetBoolValue() }

// Int returns the value if it is a number.
func (v Value) Int() int64 { return int64(v.v.GetNumberValue()) }

// Time returns the value if it is an RFC 3339 time.
func (v Value) Time() time.Time {
	t, _ := time.Parse(time.RFC3339, v.Text())
	return t
}

// Object returns the value as an embedded object.
func (v Value) Object() Object { return Object{v.v.GetStructValue()} }

// Len returns the number of items in a list, or of fields in a map.
func (v Value) Len() int {
	return len(v.v.GetListValue().GetValues()) + len(v.v.GetStructValue().GetFields())
}

// At returns an item of a list.
func (v Value) At(i int) Value {
	if items := v.v.GetListValue().GetValues(); i < len(items) {
		return Value{items[i]}
	}
	return Value{}
}

// Items yields the items of a list.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i, item := range v.v.GetListValue().GetValues() {
			if !yield(i, Value{item}) {
				return
			}
		}
	}
}

// Each yields the items of a list, or else the value itself.
func (v Value) Each() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsList() && v.Exists() {
			yield(v)
			return
		}
		for _, item := range v.Items() {
			if !yield(item) {
				return
			}
		}
	}
}

// Fields yields the fields of a map, in no particular order.
func (v Value) Fields() iter.Seq2[string, Value] { return v.Object().Fields() }

// Texts returns the strings in a list.
func (v Value) Texts() []string {
	var texts []string
	for _, item := range v.Items() {
		if item.IsText() {
			texts = append(texts, item.Text())
		}
	}
	return texts
}

// Contains reports whether v has everything that part has, at any depth. That
// is how a live object relates to what was applied to it.
func (v Value) Contains(part Value) bool {
	switch {
	case !part.Exists():
		return true
	case part.IsMap():
		for name, field := range part.Fields() {
			if !v.Get(name).Contains(field) {
				return false
			}
		}
		return true
	case part.IsList():
		for i, item := range part.Items() {
			if !v.At(i).Contains(item) {
				return false
			}
		}
		return v.Len() == part.Len()
	case part.IsText():
		return v.IsText() && v.Text() == part.Text()
	}
	return proto.Equal(v.v, part.v)
}

// DeeperThan reports whether the value nests more than the given levels.
func (v Value) DeeperThan(levels int) bool {
	if levels < 0 {
		return true
	}
	for _, field := range v.v.GetStructValue().GetFields() {
		if (Value{field}).DeeperThan(levels - 1) {
			return true
		}
	}
	for _, item := range v.v.GetListValue().GetValues() {
		if (Value{item}).DeeperThan(levels - 1) {
			return true
		}
	}
	return false
}

// TextMap returns the strings in a map.
func (v Value) TextMap() map[string]string {
	texts := make(map[string]string, v.Len())
	for name, field := range v.Fields() {
		texts[name] = field.Text()
	}
	return texts
}
