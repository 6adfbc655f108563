package lifecycle

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
)

// reportOrphans names what goes with the composite although a resource that is kept
// on purpose holds it, or cannot do without it.
func (h *holder) reportOrphans() {
	for _, e := range h.order.Contents {
		if isKept(e.Used) && isDeleted(e.User) {
			h.tell(finding.Risk(finding.Orphaned, e.User, "%s is kept when it is deleted, but %s in it would be dropped with its data; give %[2]s %s too.",
				e.Used.Name, e.User.Name, orphaningPolicy(e.User)))
		}
	}
	for _, e := range h.order.Edges {
		isExternalNeed := e.Naming != nil && !e.Naming.Weak && slices.Contains([]edge.Source{edge.Reference, edge.Value, edge.Live}, e.Naming.Source)
		if isExternalNeed && isKept(e.User) && isDeleted(e.Used) {
			h.tell(finding.Risk(finding.Orphaned, e.Used, "%s is kept when it is deleted, but still needs %s, whose delete may then never finish; give %[2]s %s too.",
				e.User.Name, e.Used.Name, orphaningPolicy(e.Used)))
		}
	}
}

// isKept is false for a resource that only observes what someone else manages.
func isKept(r *inventory.Resource) bool {
	policies := r.Spec("managementPolicies").Texts()
	return orphans(r) && !slices.Equal(policies, []string{"Observe"})
}

func isDeleted(r *inventory.Resource) bool { return r.Body().IsManaged() && !orphans(r) }

func orphans(r *inventory.Resource) bool { return r.Desired.Orphans() || r.Observed.Orphans() }

func orphaningPolicy(r *inventory.Resource) string {
	if catalog.IsNamespacedGroup(r.Ref.Group) {
		return "managementPolicies without Delete"
	}
	return "deletionPolicy: Orphan"
}
