package lifecycle

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/limits"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

const (
	// usageBytes is about what a Usage takes in a response.
	usageBytes = 1_280
	// spareBytes are left for annotations, the condition and the context.
	spareBytes = 128 << 10
)

func sizeOf(r *inventory.Resource) int { return proto.Size(r.Body().Struct()) }

// excess estimates by how much holds make the response too large.
func (p *Plan) excess(inv *inventory.Inventory) int {
	if len(p.Holds) == 0 {
		return 0
	}
	size := spareBytes + usageBytes*(len(p.Links)+len(p.Kept))
	for _, r := range inv.Resources {
		if !p.leaves(r) && !p.withheld.Has(r) {
			size += sizeOf(r)
		}
	}
	for _, h := range p.Holds {
		size += sizeOf(h.Resource)
	}
	return size - limits.ResponseBytes
}

// LargestHolds names the held resources that take the most room.
func (p *Plan) LargestHolds() string {
	return list(largestFirst(slice.Map(p.Holds, func(h Hold) *inventory.Resource { return h.Resource })))
}

func largestFirst(resources []*inventory.Resource) []*inventory.Resource {
	sizes := make(map[*inventory.Resource]int, len(resources))
	for _, r := range resources {
		sizes[r] = sizeOf(r)
	}
	slices.SortStableFunc(resources, func(a, b *inventory.Resource) int { return sizes[b] - sizes[a] })
	return resources
}

// makeRoom lets go at once of what an operator has released, and puts off new
// resources until the old ones have gone, as Crossplane would by itself.
func (c *chooser) makeRoom(excess int) {
	if excess <= 0 {
		return
	}
	leaving := largestFirst(slice.Filter(c.inv.Resources, func(r *inventory.Resource) bool { return c.leavesSoFar(r) && isLive(r) }))
	for _, r := range slice.Filter(leaving, func(r *inventory.Resource) bool { return r.Skipped }) {
		c.fates.forced.Add(r)
		excess -= sizeOf(r)
	}

	var waiting []*inventory.Resource
	for _, r := range largestFirst(slice.Filter(c.inv.Resources, func(r *inventory.Resource) bool { return !r.Exists() })) {
		if excess > 0 && c.withhold(r) {
			waiting, excess = append(waiting, r), excess-sizeOf(r)
		}
	}
	if len(waiting) > 0 {
		c.say(finding.Pending, "Not created yet, because a response has no room for them beside what is held: %s. The largest removed resources are %s.", list(waiting), list(leaving))
	}
}
