package lifecycle

import (
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
)

// listDepartures picks the resources for a marker to remember. One that uses
// nothing has no Usage to be remembered by, once its delete is accepted. That
// matters for the last of an ordered removal, and for a newcomer's rival.
func (h *holder) listDepartures() {
	if !h.enforcing() {
		return
	}
	var departing inventory.Set
	for _, r := range h.rivals.Members() {
		departing.Add(r)
	}
	for _, r := range h.released.Members() {
		isRemembered := h.replacing[r.Name] || len(h.live.Successors(r)) > 0
		if isHeld(r) && !r.Skipped && !isRemembered {
			departing.Add(r)
		}
	}
	for _, r := range h.inv.Departures {
		if _, lingers := h.inv.Lingering(r); lingers {
			departing.Add(r)
		}
	}
	for _, r := range departing.Members() {
		h.Departures = append(h.Departures, inventory.Member{Name: r.Name, Object: r.Ref})
	}
	slices.SortFunc(h.Departures, func(a, b inventory.Member) int { return strings.Compare(a.Object.String(), b.Object.String()) })
}
