package lifecycle

import (
	"fmt"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// explainLasting reports a hold that will not end by itself.
func (h *holder) explainLasting(r *inventory.Resource) []string {
	var causes []string
	change := "Change that"
	if twin := h.twinOf(r); twin != nil {
		causes, change = append(causes, twin.Name+" manages the same external resource, which would be deleted with it"), "Give the old object an orphaning policy"
	}
	if reason := h.protected[r]; reason != "" {
		causes = append(causes, fmt.Sprintf("it is protected (%s)", reason))
	}
	if reason := h.covered[r]; reason != "" {
		causes = append(causes, reason)
	}
	for _, e := range h.needing[r] {
		switch {
		case e.Naming == nil:
			causes = append(causes, e.User.Name+" uses it and is protected")
		case e.Naming.Source == edge.Live:
			causes = append(causes, "the live "+e.User.Name+" still names it in "+e.Naming.Detail())
			change = "A reference is resolved only once unless it has the policy resolve: Always, and the API server may reject an edit. Change that"
		case e.Naming.Source != edge.HandWritten:
			causes = append(causes, e.User.Name+" names it in "+e.Naming.Detail())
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
		h.say(finding.Held, "%s was removed but is held: %s. %s%s.", r.Name, text.List(causes), change, wayOut)
	}
	return causes
}

// twinOf returns a resource that stays, and whose external resource is the one
// that deleting r would destroy.
func (h *holder) twinOf(r *inventory.Resource) *inventory.Resource {
	id := catalog.ExternalIDOf(r.Observed, r.Ref.Namespace)
	if id.Name == "" || r.Skipped || r.Observed.Orphans() {
		return nil
	}
	if h.staying == nil {
		h.staying = map[catalog.ExternalID][]*inventory.Resource{}
		for _, other := range slice.Filter(h.inv.Resources, func(other *inventory.Resource) bool { return !h.leaves(other) }) {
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
func (h *holder) usedFromOutside(r *inventory.Resource) bool {
	if !r.Observed.InUse() || r.Skipped {
		return false
	}
	refused := r.Observed.DeletionAttempted()
	if refused || len(r.Awaited()) == 0 {
		h.say(finding.Held, "%s was removed but is in use: a Usage outside this composite blocks its deletion. Delete that Usage, or if there is none, %s.",
			r.Name, howToSkip(r))
	}
	return refused
}
