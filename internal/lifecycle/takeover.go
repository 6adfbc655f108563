package lifecycle

import (
	"slices"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// restoreTime is how long the parts of a restored composite may take to follow it.
const restoreTime = 24 * time.Hour

// A Takeover is what an earlier composite of this name left.
type Takeover struct {
	// Adopted are the objects of ours that have been found.
	Adopted []object.Object
	// Restore is set while others are awaited.
	Restore *inventory.Restore
}

type heir struct {
	*given
	Takeover
}

// takeOver finds what an earlier composite of this name wrote, and left with no
// owner. Once desired it is observed, and is kept or retired like any other.
func takeOver(g *given) Takeover {
	h := &heir{given: g}
	hasOwnObjects := len(h.inv.Barriers) > 0 || slices.ContainsFunc(h.inv.Usages, (*inventory.Usage).Ours)
	if h.inv.IsFirstCall() && !hasOwnObjects {
		h.searchOrphans()
	}
	h.awaitRestore()
	if len(h.Adopted) > 0 {
		h.say(finding.Pending, "Taking over what an earlier composite of this name left: %d objects.", len(h.Adopted))
		h.poll()
	}
	return h.Takeover
}

func (h *heir) searchOrphans() {
	for _, kind := range h.usageKinds() {
		h.search(kind)
	}
	// Crossplane caches every object of a kind that is asked for, so ConfigMaps need a reason.
	if len(h.Adopted) > 0 {
		h.search(h.inv.InertRef(names.RoleBarrier, ""))
	}
}

// usageKinds returns the kinds that our Usages can have, as far as they are known to be served.
func (h *heir) usageKinds() []object.Ref {
	namespace := h.inv.Composite.Ref.Namespace
	kind := func(kind string) object.Ref { return object.NewRef(h.usageGroup+"/v1beta1", kind, namespace, "") }
	switch {
	case h.usageGroup == inventory.LegacyGroup && namespace == "":
		return []object.Ref{kind("Usage")}
	case h.usageGroup == inventory.LegacyGroup || !h.inv.IsV2():
		return nil
	case namespace == "":
		return []object.Ref{kind("Usage"), kind("ClusterUsage")}
	}
	return []object.Ref{kind("Usage")}
}

func (h *heir) search(kind object.Ref) {
	kind.Name = ""
	h.Searches = append(h.Searches, kind)
	for _, o := range slice.Filter(h.inv.Search(kind), h.inv.Wrote) {
		h.adopt(o)
	}
}

func (h *heir) adopt(o object.Object) {
	isKnown := h.inv.Observes(o.Ref().ID) || slices.ContainsFunc(h.Adopted, func(a object.Object) bool { return a.UID() == o.UID() })
	if o.Annotation(names.Role) != "" && !o.Controller().Exists() && !isKnown {
		h.Adopted = append(h.Adopted, o)
	}
}

// awaitRestore asks after the parts that a restored composite came back without.
// Its first pass forgets their names, so a marker keeps them.
func (h *heir) awaitRestore() {
	restore := h.inv.Restore
	if restore == nil && h.inv.IsFirstCall() {
		restore = &inventory.Restore{Version: inventory.MarkerVersion, Until: h.now.Add(restoreTime).UTC().Truncate(time.Second), Objects: h.inv.MissingParts()}
	}
	if restore == nil || !h.now.Before(restore.Until) {
		return
	}

	h.Lookups = append(h.Lookups, restore.Objects...)
	missing := slice.Filter(restore.Objects, func(ref object.Ref) bool {
		live, _ := h.inv.Lookup(ref)
		h.adopt(live)
		return !live.Exists()
	})
	if len(missing) > 0 {
		h.Restore = &inventory.Restore{Version: restore.Version, Until: restore.Until, Objects: missing}
	}
}
