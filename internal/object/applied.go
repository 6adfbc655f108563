package object

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/deletion-order/function-deletion-order/internal/names"
)

// Applied rebuilds, from a live object, what its composite last applied.
// Applying the copy changes nothing: with fewer fields server-side apply would
// strip live ones, and with more it would take over the provider's.
func (o Object) Applied() Object {
	ours, oursAt := o.AppliedFields(), o.appliedEntry()
	var others []Value
	for i, entry := range o.Get("metadata", "managedFields").Items() {
		if i != oursAt {
			others = append(others, entry.Get("fieldsV1"))
		}
	}

	var applied Object
	if ours.Len() > 0 {
		applied = extract(o.Value(), ours, others).Object()
		o.restoreStringData(applied, ours)
	} else {
		applied = o.withoutServerFields()
	}

	applied.identify(o.Ref())
	applied.Value().remove("status")
	// Crossplane adds the controller reference itself.
	applied.Get("metadata").remove("ownerReferences")
	return applied
}

// extract copies the parts of v that a FieldsV1 set names.
func extract(v, set Value, others []Value) Value {
	if !hasMembers(set) {
		// A leaf is owned whole, unless it is a map that was applied empty and
		// that another manager has filled since.
		if v.IsMap() && slices.ContainsFunc(others, hasMembers) {
			return Value{structpb.NewStructValue(&structpb.Struct{})}
		}
		return Value{proto.CloneOf(v.v)}
	}
	if v.IsList() {
		return extractItems(v, set, others)
	}

	out := Object{&structpb.Struct{}}
	for member, subset := range set.Fields() {
		if name, ok := strings.CutPrefix(member, "f:"); ok && v.Get(name).v != nil {
			out.set(extract(v.Get(name), subset, descend(others, member)).v, name)
		}
	}
	return out.Value()
}

// extractItems keeps the live order, which matters in lists such as env.
func extractItems(list, set Value, others []Value) Value {
	keys := map[string]Value{}
	for member := range set.Fields() {
		key := &structpb.Value{}
		if len(member) > 2 && member[0] != 'i' && key.UnmarshalJSON([]byte(member[2:])) == nil {
			keys[member] = Value{key}
		}
	}

	out := &structpb.ListValue{}
	for i, item := range list.Items() {
		member := "i:" + strconv.Itoa(i)
		for candidate, key := range keys {
			if item.Contains(key) {
				member = candidate
			}
		}
		if !set.Get(member).Exists() {
			continue
		}
		part := extract(item, set.Get(member), descend(others, member))
		// A key field that was defaulted, such as a port's protocol, has no owner.
		for name, field := range keys[member].Fields() {
			part.Object().set(field.v, name)
		}
		out.Values = append(out.Values, part.v)
	}
	return Value{structpb.NewListValue(out)}
}

func hasMembers(set Value) bool {
	return set.Len() > 1 || set.Len() == 1 && !set.Get(".").Exists()
}

func descend(sets []Value, member string) []Value {
	var subsets []Value
	for _, set := range sets {
		if subset := set.Get(member); subset.Exists() {
			subsets = append(subsets, subset)
		}
	}
	return subsets
}

// restoreStringData undoes the API server's move of stringData into data.
func (o Object) restoreStringData(applied Object, ours Value) {
	if o.Ref().GroupKind != Secret {
		return
	}
	for member := range ours.Get("f:stringData").Fields() {
		key := strings.TrimPrefix(member, "f:")
		stored := o.Get("data", key)
		plain, err := base64.StdEncoding.DecodeString(stored.Text())
		if stored.IsText() && err == nil && utf8.Valid(plain) {
			applied.SetText(string(plain), "stringData", key)
		}
	}
}

// withoutServerFields is the best guess when ownership is unknown, as in render.
func (o Object) withoutServerFields() Object {
	out := Object{proto.CloneOf(o.s)}
	out.Get("metadata").remove("uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp",
		"deletionGracePeriodSeconds", "managedFields", "selfLink", "finalizers")
	out.Labels().remove(names.InUseLabel)
	return out
}
