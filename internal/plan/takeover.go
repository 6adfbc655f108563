package plan

import (
	"slices"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// restoreTime is how long the parts of a restored composite may take to follow it.
const restoreTime = 24 * time.Hour

// takeOver finds what an earlier composite of this name wrote, and left with no
// owner. Once desired it is observed, and is kept or retired like any other.
func (p *planner) takeOver() {
	hasOwnObjects := len(p.view.Barriers) > 0 || slices.ContainsFunc(p.view.Usages, (*view.Usage).Ours)
	if p.view.IsFirstCall() && !hasOwnObjects {
		p.searchOrphans()
	}
	p.awaitRestore()
	if len(p.Adopted) > 0 {
		p.say(Pending, "Taking over what an earlier composite of this name left: %d objects.", len(p.Adopted))
		p.poll()
	}
}

func (p *planner) searchOrphans() {
	for _, kind := range p.usageKinds() {
		p.search(kind)
	}
	// Crossplane caches every object of a kind that is asked for, so ConfigMaps need a reason.
	if len(p.Adopted) > 0 {
		p.search(p.view.InertRef(names.RoleBarrier, ""))
	}
}

// usageKinds returns the kinds that our Usages can have, as far as they are known to be served.
func (p *planner) usageKinds() []object.Ref {
	namespace := p.view.Composite.Ref.Namespace
	kind := func(kind string) object.Ref { return object.NewRef(p.UsageGroup+"/v1beta1", kind, namespace, "") }
	switch {
	case p.UsageGroup == view.LegacyGroup && namespace == "":
		return []object.Ref{kind("Usage")}
	case p.UsageGroup == view.LegacyGroup || !p.view.IsV2():
		return nil
	case namespace == "":
		return []object.Ref{kind("Usage"), kind("ClusterUsage")}
	}
	return []object.Ref{kind("Usage")}
}

func (p *planner) search(kind object.Ref) {
	kind.Name = ""
	p.Searches = append(p.Searches, kind)
	for _, o := range slice.Filter(p.view.Search(kind), p.view.Wrote) {
		p.adopt(o)
	}
}

func (p *planner) adopt(o object.Object) {
	isKnown := p.view.Observes(o.Ref().ID) || slices.ContainsFunc(p.Adopted, func(a object.Object) bool { return a.UID() == o.UID() })
	if o.Annotation(names.Role) != "" && !o.Controller().Exists() && !isKnown {
		p.Adopted = append(p.Adopted, o)
	}
}

// awaitRestore asks after the parts that a restored composite came back without.
// Its first pass forgets their names, so a marker keeps them.
func (p *planner) awaitRestore() {
	restore := p.view.Restore
	if restore == nil && p.view.IsFirstCall() {
		restore = &view.Restore{Version: view.MarkerVersion, Until: p.now.Add(restoreTime).UTC().Truncate(time.Second), Objects: p.view.MissingParts()}
	}
	if restore == nil || !p.now.Before(restore.Until) {
		return
	}

	p.Lookups = append(p.Lookups, restore.Objects...)
	missing := slice.Filter(restore.Objects, func(ref object.Ref) bool {
		live, _ := p.view.Lookup(ref)
		p.adopt(live)
		return !live.Exists()
	})
	if len(missing) > 0 {
		p.Restore = &view.Restore{Version: restore.Version, Until: restore.Until, Objects: missing}
	}
}
