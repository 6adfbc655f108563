package plan

import (
	"fmt"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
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
}

func newHolder(p *planner) *holder {
	h := &holder{planner: p, insisting: map[*view.Resource][]edge.Edge{}}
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
		live, answered := h.view.Lookup(ref.ID)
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
	if reason := h.protected[r]; reason != "" {
		causes = append(causes, fmt.Sprintf("it is protected (%s)", reason))
	}
	for _, e := range h.insisting[r] {
		switch {
		case e.Naming == nil:
			causes = append(causes, e.User.Name+" uses it and is protected")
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
		h.say(Held, "%s was removed but is held: %s. Change that%s.", r.Name, text.List(causes), wayOut)
	}
	return len(causes) > 0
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
