package plan

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// guardReplay finds the resources whose record of a refused delete is to be
// cleared. Crossplane keeps that record for good, even after a dry run, and
// deletes the resource when its last replaying Usage goes.
func (p *planner) guardReplay() {
	stale := func(r *view.Resource) bool {
		return r.Observed.DeletionAttempted() && !r.Observed.Terminating() && !p.refused.Has(r)
	}
	p.StaleAttempts = slice.Filter(slices.Concat(p.view.Resources, p.view.Barriers), stale)
	if len(p.StaleAttempts) > 0 {
		p.poll()
		p.say(Pending, "A refused delete is still recorded on: %s. Their Usages do not replay meanwhile. If this lasts, Crossplane cannot apply them.", list(p.StaleAttempts))
	}
}

// keepNestedComposites makes each nested composite that uses something wait for
// its own resources. It would otherwise vanish at once, and release what they need.
func (p *planner) keepNestedComposites() {
	var users view.Set
	for _, e := range p.Edges {
		if p.enforced(e.Used) {
			users.Add(e.User)
		}
	}
	for _, u := range p.view.Usages {
		if orders(u) && (p.enforcing() || !u.Wanted()) {
			users.Add(u.By)
		}
	}

	p.Foreground = slice.Filter(p.view.Resources, func(r *view.Resource) bool {
		// A terminating object takes no new finalizer, and must not lose this one.
		if r.Observed.Terminating() {
			return r.IsComposite() && slices.Contains(r.Observed.Finalizers(), names.ForegroundFinalizer)
		}
		return users.Has(r) && !r.Skipped && r.IsComposite()
	})
}
