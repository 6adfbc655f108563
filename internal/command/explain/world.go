package explain

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A world is a set of objects, with who owns and who blocks whom.
type world struct {
	inv       *inventory.Inventory
	complete  bool
	resources []*inventory.Resource
	usagesOf  map[*inventory.Resource][]*inventory.Usage
	owner     map[*inventory.Resource]*inventory.Resource
	// owns leads from an owner to its dependents, and blocks from a resource to
	// what it is waiting for.
	owns, blocks inventory.Graph
	onCycle      graph.Relation[*inventory.Resource]
}

func newWorld(objects []object.Object, complete bool) (*world, error) {
	observed := map[string]object.Object{}
	for _, o := range objects {
		if role := o.Annotation(names.Role); role == names.RoleBarrier || !slices.Contains(names.InertRoles, role) {
			observed[o.Ref().String()] = o
		}
	}
	inv, err := inventory.New(inventory.Contents{Observed: observed})
	if err != nil {
		return nil, err
	}

	w := &world{
		inv: inv, complete: complete, resources: slices.Concat(inv.Resources, inv.Barriers),
		usagesOf: map[*inventory.Resource][]*inventory.Usage{}, owner: map[*inventory.Resource]*inventory.Resource{},
	}
	for _, u := range inv.Usages {
		w.usagesOf[u.Of] = append(w.usagesOf[u.Of], u)
	}
	w.findOwners()
	for _, r := range w.resources {
		for _, blocker := range w.blockers(r) {
			w.blocks.Add(r, blocker)
		}
	}
	w.onCycle = w.blocks.OnCycle()
	return w, nil
}

func (w *world) findOwners() {
	byUID := map[string]*inventory.Resource{}
	for _, r := range w.resources {
		byUID[r.Observed.UID()] = r
	}
	delete(byUID, "")
	for _, r := range w.resources {
		if owner := byUID[r.Observed.Controller().Get("uid").Text()]; owner != nil && owner != r {
			w.owner[r] = owner
			w.owns.Add(owner, r)
		}
	}
}

// blockers returns what a resource is waiting for.
func (w *world) blockers(r *inventory.Resource) []*inventory.Resource {
	if !r.Observed.Terminating() {
		var users []*inventory.Resource
		for _, u := range w.usagesOf[r] {
			if u.By != nil && u.By.Exists() {
				users = append(users, u.By)
			}
		}
		return users
	}
	if r.Ref.GroupKind == object.Namespace {
		return slices.DeleteFunc(slices.Clone(w.resources), func(inside *inventory.Resource) bool { return inside.Ref.Namespace != r.Ref.Name })
	}
	if slices.Contains(r.Observed.Finalizers(), names.ForegroundFinalizer) {
		return w.owns.Successors(r)
	}
	return nil
}

// doomed reports whether something will go on trying to delete a resource.
func (w *world) doomed(r *inventory.Resource) bool {
	if r.Observed.Terminating() || r.Observed.Annotation(names.Held) == "true" {
		return true
	}
	if slices.ContainsFunc(w.usagesOf[r], func(u *inventory.Usage) bool { return u.Observed.Terminating() }) && r.Observed.DeletionAttempted() {
		return true
	}
	if owner := w.owner[r]; owner != nil {
		return owner.Observed.Terminating()
	}
	return w.complete && r.Observed.Controller().Exists()
}

// awaitsDeletion adds the cases in which a refused delete is the only sign. That
// may be an old one, so it counts only if no live owner wants the resource, and
// the resource is blocked by something other than users that are staying.
func (w *world) awaitsDeletion(r *inventory.Resource) bool {
	if w.doomed(r) {
		return true
	}
	if !r.Observed.DeletionAttempted() || w.owner[r] != nil {
		return false
	}
	chain := w.blocks.Descendants(r)
	return slices.ContainsFunc(chain.Members(), func(b *inventory.Resource) bool { return w.doomed(b) || w.cycleAt(b) != nil || w.guards(b) != nil })
}

// isHazard reports whether a live resource will be deleted when its Usage goes.
func (w *world) isHazard(r *inventory.Resource) bool {
	return r.Observed.DeletionAttempted() && slices.ContainsFunc(w.usagesOf[r], (*inventory.Usage).Replays) && !w.awaitsDeletion(r)
}

// behind returns what waits for a resource, nearest first.
func (w *world) behind(r *inventory.Resource) []*inventory.Resource {
	var seen inventory.Set
	for queue := []*inventory.Resource{r}; len(queue) > 0; queue = queue[1:] {
		if !seen.Has(queue[0]) {
			seen.Add(queue[0])
			queue = append(queue, w.blocks.Predecessors(queue[0])...)
		}
	}
	return slices.DeleteFunc(seen.Members()[1:], func(waiting *inventory.Resource) bool { return !w.awaitsDeletion(waiting) })
}
