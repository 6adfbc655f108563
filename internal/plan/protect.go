package plan

import (
	"cmp"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// protect finds the resources that must not be deleted at all.
func (p *planner) protect() {
	for _, entry := range slices.Backward(p.config.Protect) {
		for _, r := range config.Select(p.view, entry.Resource) {
			if p.enforced(r) {
				p.protected[r] = cmp.Or(entry.Reason, "It is listed under protect.")
			}
		}
	}
}

// isProtected counts hand-written protection too.
func (p *planner) isProtected(r *view.Resource) bool {
	return p.protected[r] != "" || slices.ContainsFunc(p.usagesOf[r], func(u *view.Usage) bool { return u.Wanted() && u.By == nil })
}

// linkProtections blocks the deletion of each protected resource. It blocks the
// composite's too, which would take the resource's Usage with it.
func (p *planner) linkProtections() {
	guarded := slice.Filter(p.view.Resources, func(r *view.Resource) bool {
		return p.protected[r] != "" && !p.withheld.Has(r) && (r.Exists() || !p.leaves(r)) && !r.Observed.Terminating()
	})
	if len(guarded) == 0 {
		return
	}
	for _, r := range guarded {
		p.addLink(&Link{Of: r, Reason: r.Name + " is protected: " + p.protected[r]})
	}
	p.addLink(&Link{Of: p.view.Composite, Reason: "It composes protected resources (" + list(guarded) + "): " + p.protected[guarded[0]]})
}
