package view

import (
	"strings"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A Restore is the stored list of our objects that a restored composite referred
// to, and that have not come back yet.
type Restore struct {
	Version int          `json:"version"`
	Until   time.Time    `json:"until"`
	Objects []object.Ref `json:"objects"`
}

// IsLive is false in a render, whose composite was never created.
func (v *View) IsLive() bool { return !v.Composite.Observed.CreatedAt().IsZero() }

// IsFirstCall reports whether the step has yet to succeed for a live composite.
// A restore may have brought an older composite's condition along.
func (v *View) IsFirstCall() bool {
	xr := v.Composite.Observed
	last := xr.Condition(names.Condition)
	isInherited := !last.Since.IsZero() && last.Since.Before(xr.CreatedAt())
	return v.IsLive() && (last.Status == "" || last.Reason == names.ReasonFailed || isInherited)
}

// MissingParts returns the Usages, barriers and markers that the composite refers
// to, and that are not observed.
func (v *View) MissingParts() []object.Ref {
	var missing []object.Ref
	for _, ref := range v.Composite.Observed.ResourceRefs() {
		if (IsUsage(ref.GroupKind) || v.isInert(ref.ID)) && !v.Observes(ref.ID) {
			missing = append(missing, ref)
		}
	}
	return missing
}

func (v *View) isInert(id object.ID) bool {
	for _, role := range names.InertRoles {
		if id.GroupKind == v.InertRef(role, "").GroupKind && strings.HasPrefix(id.Name, v.inertPrefix(role)) {
			return true
		}
	}
	return false
}

// Wrote reports whether a composite of this name and kind wrote one of our objects.
// Its label does not tell: all of a tree of nested composites share that.
func (v *View) Wrote(o object.Object) bool {
	if o.AppliedBy(v.Composite.Ref.ID) || v.isInert(o.Ref().ID) {
		return true
	}
	by := o.Get("spec", "by")
	user := object.NewRef(by.Get("apiVersion").Text(), by.Get("kind").Text(), o.Ref().Namespace, by.Get("resourceRef", "name").Text())
	return v.isInert(user.ID) || v.byID[user.ID] != nil && v.byID[user.ID].Composed
}
