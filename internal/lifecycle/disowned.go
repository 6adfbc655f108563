package lifecycle

import (
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// findDisowned picks the removed resources that a restore has left with no controller. Crossplane
// v2.4.3 only forgets them, while a hold would adopt them and so end in their deletion. Older
// ones do delete them, so what is to be kept is held all the same.
func (h *holder) findDisowned() {
	removed := slice.Filter(h.inv.Resources, func(r *inventory.Resource) bool {
		// One that is held was removed before the backup.
		isNewlyRemoved := isRemoved(r) && isLive(r) && !isHeld(r)
		// A refused delete shows that this Crossplane deletes it, and would stall on it.
		return isNewlyRemoved && !r.Observed.Controller().Exists() && !r.Observed.DeletionAttempted()
	})
	if len(removed) == 0 || !h.inv.IsJustRestored() {
		return
	}
	kept := h.graph.Descendants(slice.Filter(h.inv.Resources, func(r *inventory.Resource) bool {
		return h.leaves(r) && (h.mayReturn(r) || len(h.needing[r]) > 0 || h.keptTwin(r) != nil)
	})...)
	for _, r := range removed {
		if !kept.Has(r) {
			h.disowned.Add(r)
		}
	}
}
