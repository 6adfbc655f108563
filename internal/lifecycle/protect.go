package lifecycle

import (
	"cmp"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// protect finds the resources that must not be deleted at all.
func (c *chooser) protect() {
	c.fates.protected = map[*inventory.Resource]string{}
	for _, entry := range slices.Backward(c.config.Protect) {
		for _, r := range slice.Filter(config.Select(c.inv, entry.Resource), c.fates.enforced) {
			c.fates.protected[r] = cmp.Or(entry.Reason, "It is listed under protect.")
			c.fates.guarded.Add(r)
		}
	}
	for _, u := range c.inv.Usages {
		if u.Wanted() && u.By == nil && u.Of != nil {
			c.fates.guarded.Add(u.Of)
		}
	}
}

// linkProtections blocks the deletion of each protected resource. It blocks the
// composite's too, which would take the resource's Usage with it.
func (k *linker) linkProtections() {
	guarded := slice.Filter(k.inv.Resources, func(r *inventory.Resource) bool {
		isComing := !r.Exists() && !k.leaves(r) && !k.withheld.Has(r)
		return k.protected[r] != "" && (isLive(r) || isComing)
	})
	if len(guarded) == 0 {
		return
	}
	for _, r := range guarded {
		k.addLink(&Link{Of: r, Reason: r.Name + " is protected: " + k.protected[r]})
	}
	k.addLink(&Link{Of: k.inv.Composite, Reason: "It composes protected resources (" + list(guarded) + "): " + k.protected[guarded[0]]})
}
