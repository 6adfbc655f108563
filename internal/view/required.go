package view

import (
	"encoding/json"
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// LookupKey names the requirement that asks for an object.
func LookupKey(id object.ID) string { return "deletion-order/" + id.String() }

// SchemaKey names the requirement that asks for a kind's schema.
func SchemaKey(ref object.Ref) string { return "deletion-order/" + ref.APIVersion() + "/" + ref.Kind }

// SearchKey names the requirement that asks for a kind's objects with the composite's label.
func SearchKey(kind object.Ref) string { return LookupKey(kind.ID) }

func (v *View) answer(key string) (items []object.Object, answered bool) {
	answer, answered := v.req.GetRequiredResources()[key]
	if !answered {
		answer, answered = v.req.GetExtraResources()[key] //nolint:staticcheck // Crossplane v1 has only this field.
	}
	for _, item := range answer.GetItems() {
		items = append(items, object.From(item.GetResource()))
	}
	return items, answered
}

// Search returns what Crossplane has found of a kind with the composite's label.
func (v *View) Search(kind object.Ref) []object.Object {
	items, _ := v.answer(SearchKey(kind))
	return items
}

// Lookup returns Crossplane's answer to our requirement for an object. Once
// answered, a missing object is really gone, or cannot be asked for.
func (v *View) Lookup(ref object.Ref) (live object.Object, answered bool) {
	items, answered := v.answer(LookupKey(ref.ID))
	if len(items) > 0 {
		return items[0], true
	}
	return live, answered || v.AccessTo(ref) == Unreachable
}

// An Access says how to ask for an object. Asking for a kind that is not served
// fails the whole pipeline, while asking for its schema is safe but costly.
type Access int

// The ways to ask.
const (
	// Direct needs no schema.
	Direct Access = iota
	// Untested has to wait for the schema.
	Untested
	// Tested has a schema, which must be asked for again or the calls would not settle.
	Tested
	// Unreachable is not served, or is too risky to try.
	Unreachable
)

// AccessTo says how to ask for an object.
func (v *View) AccessTo(ref object.Ref) Access {
	schema, tested := v.req.GetRequiredSchemas()[SchemaKey(ref)]
	_, answered := v.answer(LookupKey(ref.ID))
	switch {
	case alwaysServed(ref.GroupKind) || v.observed[kindOf(ref)]:
		return Direct
	case tested && len(schema.GetOpenapiV3().GetFields()) > 0:
		return Tested
	case tested:
		return Unreachable
	case answered:
		return Direct
	case v.OffersSchemas():
		return Untested
	case v.ReportOnly:
		return Unreachable
	}
	return Direct
}

func alwaysServed(gk object.GroupKind) bool {
	return gk.Group == "" || gk.Group == ProtectionGroup || gk.Group == LegacyGroup
}

func kindOf(ref object.Ref) object.Ref {
	return object.Ref{ID: object.ID{GroupKind: ref.GroupKind}, Version: ref.Version}
}

// Lingering reports whether a resource that has left observed state may still
// exist. That happens as soon as its delete is accepted, long before it is gone.
// The live object is missing until Crossplane has answered.
func (v *View) Lingering(r *Resource) (live object.Object, lingers bool) {
	if r.Exists() || !r.Remembered {
		return object.Object{}, false
	}
	live, answered := v.Lookup(r.Ref)
	if !answered {
		return live, true
	}
	// Anything else is someone else's object, which is not on its way out.
	ours := live.Terminating() || live.Controller().Get("uid").Text() == v.Composite.Observed.UID()
	return live, live.Exists() && ours && !skips(live)
}

// OffersSchemas reports whether Crossplane can answer a requirement for a schema.
func (v *View) OffersSchemas() bool {
	return slices.Contains(v.req.GetMeta().GetCapabilities(), fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS)
}

// Schema returns the OpenAPI schema of a kind, if Crossplane has sent it.
func (v *View) Schema(ref object.Ref) object.Value {
	return object.From(v.req.GetRequiredSchemas()[SchemaKey(ref)].GetOpenapiV3()).Value()
}

// Awaited returns the Usages that a held resource was waiting to be gone.
func (r *Resource) Awaited() []object.Ref {
	var refs []object.Ref
	if text := r.Observed.Annotation(names.Awaits); text == "" || json.Unmarshal([]byte(text), &refs) != nil {
		return nil
	}
	return slices.DeleteFunc(refs, func(ref object.Ref) bool { return !IsUsage(ref.GroupKind) })
}
