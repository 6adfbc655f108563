package lifecycle

import (
	"fmt"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// explainLasting reports a hold that will not end by itself.
func (h *holder) explainLasting(r *inventory.Resource) []string {
	var causes []string
	change := "Change that"
	if twin := h.keptTwin(r); twin != nil {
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
	if h.lackingSuccessor.Has(r) && !h.mayReturn(r) {
		change = "The selector moves on once another match is ready. Wait for that"
	}
	wayOut := ", or to delete it anyway, " + howToSkip(r)
	// Skipping what is still asked for ends its eviction, and so keeps it.
	if r.Wanted() {
		wayOut = ", or to keep it, " + howToSkip(r)
	}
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

// keptTwin returns a twin that stays, or that is itself held for more than its turn.
func (h *holder) keptTwin(r *inventory.Resource) *inventory.Resource {
	for _, twin := range h.twinsOf(r) {
		if !h.leaves(twin) || isLive(twin) && (h.mayReturn(twin) || len(h.needing[twin]) > 0) {
			return twin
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
