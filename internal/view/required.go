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

// Lookup returns Crossplane's answer to our requirement for an object. Once
// answered, a missing object is really gone.
func (v *View) Lookup(id object.ID) (live object.Object, answered bool) {
	answer, answered := v.req.GetRequiredResources()[LookupKey(id)]
	if !answered {
		answer, answered = v.req.GetExtraResources()[LookupKey(id)] //nolint:staticcheck // Crossplane v1 has only this field.
	}
	if items := answer.GetItems(); len(items) > 0 {
		live = object.From(items[0].GetResource())
	}
	return live, answered
}

// Lingering reports whether a resource that has left observed state may still
// exist. That happens as soon as its delete is accepted, long before it is gone.
// The live object is missing until Crossplane has answered.
func (v *View) Lingering(r *Resource) (live object.Object, lingers bool) {
	if r.Exists() || !r.Remembered {
		return object.Object{}, false
	}
	live, answered := v.Lookup(r.Ref.ID)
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
