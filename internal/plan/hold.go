package plan

import (
	"fmt"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// The Usages of one resource go together, so a sample of them tells when.
const maxAwaited = 100

// holder decides, for each resource that is leaving, whether it may go now.
type holder struct {
	*planner
	// insisting are the edges into a resource from users that stay.
	insisting map[*view.Resource][]edge.Edge
	// unrecorded users have a link to a leaving target that no Usage records yet.
	unrecorded view.Set
	// attached are the users of kept Usages. A barrier among them has to stay.
	attached view.Set
	// retargeted resources are blocked by a Usage that is being pointed elsewhere.
	retargeted view.Set
	// selecting are the labels by which a selector would keep binding to a resource.
	selecting map[*view.Resource][]string
	// staying has what stays by its external resource. It is built on first use.
	staying map[catalog.ExternalID][]*view.Resource
}

func newHolder(p *planner) *holder {
	h := &holder{planner: p, insisting: map[*view.Resource][]edge.Edge{}, selecting: map[*view.Resource][]string{}}
	for _, s := range p.reselections {
		h.selecting[s.Leaving] = append(h.selecting[s.Leaving], s.Labels...)
	}
	for _, e := range p.Edges {
		if p.leaves(e.Used) && p.insists(e) {
			h.insisting[e.Used] = append(h.insisting[e.Used], e)
		}
	}
	for _, l := range p.Links {
		if l.By != nil && l.Live == nil && p.leaves(l.Of) {
			h.unrecorded.Add(l.By)
		}
	}
	for _, u := range p.view.Usages {
		if u.FormerOf != nil {
			h.retargeted.Add(u.FormerOf)
		}
	}
	for _, k := range p.Kept {
		if k.Usage.By != nil {
			h.attached.Add(k.Usage.By)
		}
	}
	return h
}

// hold keeps desired whatever is leaving but still used.
func (p *planner) hold() {
	h := newHolder(p)
	var waiting []*view.Resource
	for _, r := range p.view.Resources {
		if !p.leaves(r) {
			continue
		}
		held, explained := h.decide(r)
		if held && !explained {
			waiting = append(waiting, r)
		}
		if !held {
			p.released.Add(r)
			p.Omitted = append(p.Omitted, r)
		}
	}
	if len(waiting) > 0 {
		p.say(Pending, "Held until their users are gone: %s.", list(waiting))
	}

	for _, barrier := range p.view.Barriers {
		if !slices.Contains(p.Barriers, barrier) {
			h.decide(barrier)
		}
	}
}

// decide holds a resource if it must, and says whether it has told why.
func (h *holder) decide(r *view.Resource) (held, explained bool) {
	if !r.Exists() || r.Observed.Terminating() {
		return false, false
	}

	hold := Hold{Resource: r, Enforced: h.enforced(r) && !r.Barrier, Awaits: h.awaited(r)}
	explained = hold.Enforced && h.explainLasting(r)
	used := hold.Enforced && (len(h.graph.Predecessors(r)) > 0 || h.unrecorded.Has(r) || h.retargeted.Has(r)) || r.Barrier && h.attached.Has(r)
	// Crossplane's delete of an in-use resource is refused, which stalls the composite.
	blocked := len(hold.Awaits) > 0 || slices.ContainsFunc(h.usagesOf[r], func(u *view.Usage) bool { return hold.Enforced || !u.Wanted() })

	if !explained && !used && !blocked {
		if explained = hold.Enforced && h.usedFromOutside(r); !explained {
			return false, false
		}
		h.refused.Add(r)
	}
	// A label may be what protects it.
	if hold.Enforced && !h.isProtected(r) {
		hold.Unlabel = h.selecting[r]
	}
	h.Holds = append(h.Holds, hold)
	return true, explained
}

// awaited returns the dropped Usages of a resource that may still exist. They
// leave observed state at once, so the resource has to carry their names.
func (h *holder) awaited(r *view.Resource) []object.Ref {
	var refs []object.Ref
	for _, u := range h.dropped[r] {
		refs = append(refs, u.Ref)
	}
	for _, ref := range r.Awaited() {
		live, answered := h.view.Lookup(ref)
		if r.Observed.InUse() && (live.Exists() || !answered) && !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	if len(refs) > 0 {
		h.poll()
	}
	return refs[:min(len(refs), maxAwaited)]
}

// explainLasting reports a hold that will not end by itself.
func (h *holder) explainLasting(r *view.Resource) bool {
	var causes []string
	change := "Change that"
	if twin := h.twinOf(r); twin != nil {
		causes, change = append(causes, twin.Name+" manages the same external resource, which would be deleted with it"), "Give the old object an orphaning policy"
	}
	if reason := h.protected[r]; reason != "" {
		causes = append(causes, fmt.Sprintf("it is protected (%s)", reason))
	}
	for _, e := range h.insisting[r] {
		switch {
		case e.Naming == nil:
			causes = append(causes, e.User.Name+" uses it and is protected")
		case e.Naming.Source == edge.Live:
			causes = append(causes, "the live "+e.User.Name+" still names it in "+e.Naming.Detail)
			change = "A reference is resolved only once unless it has the policy resolve: Always, and the API server may reject an edit. Change that"
		case e.Naming.Source != edge.HandWritten:
			causes = append(causes, e.User.Name+" names it in "+e.Naming.Detail)
		}
	}
	wayOut := ", or to delete it anyway, " + howToSkip(r)
	for _, u := range h.usagesOf[r] {
		if u.Wanted() {
			// No annotation of ours can overrule a Usage that the pipeline asks for.
			causes, wayOut = append(causes, "the pipeline still asks for its Usage "+u.Name), ""
		}
	}

	if len(causes) > 0 {
		h.say(Held, "%s was removed but is held: %s. %s%s.", r.Name, text.List(causes), change, wayOut)
	}
	return len(causes) > 0
}

// twinOf returns a resource that stays, and whose external resource is the one
// that deleting r would destroy.
func (h *holder) twinOf(r *view.Resource) *view.Resource {
	id := catalog.ExternalIDOf(r.Observed, r.Ref.Namespace)
	if id.Name == "" || r.Skipped || r.Observed.Orphans() {
		return nil
	}
	if h.staying == nil {
		h.staying = map[catalog.ExternalID][]*view.Resource{}
		for _, other := range slice.Filter(h.view.Resources, func(other *view.Resource) bool { return !h.leaves(other) }) {
			for _, o := range []object.Object{other.Desired, other.Observed} {
				id := catalog.ExternalIDOf(o, other.Ref.Namespace)
				h.staying[id] = append(h.staying[id], other)
			}
		}
	}
	for _, other := range h.staying[id] {
		if catalog.SamePlace(r.Observed, other.Desired) && catalog.SamePlace(r.Observed, other.Observed) {
			return other
		}
	}
	return nil
}

// usedFromOutside reports whether a Usage that we cannot see blocks a resource.
// The in-use label alone is no proof, because it can outlive the last Usage. So
// the delete is tried, and the resource is held once that has been refused.
func (h *holder) usedFromOutside(r *view.Resource) bool {
	if !r.Observed.InUse() || r.Skipped {
		return false
	}
	refused := r.Observed.DeletionAttempted()
	if refused || r.Observed.Annotation(names.Awaits) == "" {
		h.say(Held, "%s was removed but is in use: a Usage outside this composite blocks its deletion. Delete that Usage, or if there is none, %s.",
			r.Name, howToSkip(r))
	}
	return refused
}
