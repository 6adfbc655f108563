package object

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"time"
)

const composedManagerPrefix = "apiextensions.crossplane.io/composed/"

// isComposites reports whether an entry of managedFields is what a composite applied.
func isComposites(entry Value) bool {
	return strings.HasPrefix(entry.Get("manager").Text(), composedManagerPrefix) && !entry.Get("subresource").IsSet()
}

// KnowsApplied reports whether Applied is exact, and not a guess.
func (o Object) KnowsApplied() bool { return o.Get("metadata", "managedFields").IsSet() }

// AppliedFields returns the FieldsV1 set of what a composite has applied.
func (o Object) AppliedFields() Value {
	for _, entry := range o.Get("metadata", "managedFields").Items() {
		if isComposites(entry) {
			return entry.Get("fieldsV1")
		}
	}
	return Value{}
}

// AppliedBy reports whether a composite has applied the object. Its field manager
// is named after its name and kind, so it outlives its UID.
func (o Object) AppliedBy(composite ID) bool {
	manager := fmt.Sprintf("%s%x", composedManagerPrefix, sha256.Sum256([]byte(composite.Name+composite.Kind+"."+composite.Group)))
	for _, entry := range o.Get("metadata", "managedFields").Items() {
		if entry.Get("manager").Text() == manager {
			return true
		}
	}
	return false
}

// HasSpecOf reports whether applying a desired object would leave the spec as it
// is. An edit may take a field away, as well as add or change one.
func (o Object) HasSpecOf(desired Object) bool {
	for _, entry := range o.Get("metadata", "managedFields").Items() {
		if isComposites(entry) && !hasAll(desired.Get("spec"), entry.Get("fieldsV1", "f:spec")) {
			return false
		}
	}
	return o.Get("spec").Contains(desired.Get("spec"))
}

// hasAll reports whether a value has each field of a FieldsV1 set.
func hasAll(v, set Value) bool {
	for member, subset := range set.Fields() {
		if name, ok := strings.CutPrefix(member, "f:"); ok && (v.Get(name).v == nil || !hasAll(v.Get(name), subset)) {
			return false
		}
	}
	return true
}

// SpecWrittenAt returns a time since which the spec has not changed, or zero if
// that is unknown: the last write of any manager that has a part in it.
func (o Object) SpecWrittenAt() time.Time {
	var last time.Time
	for _, entry := range o.Get("metadata", "managedFields").Items() {
		if at := entry.Get("time").Time(); entry.Get("fieldsV1", "f:spec").Exists() && at.After(last) {
			last = at
		}
	}
	return last
}
