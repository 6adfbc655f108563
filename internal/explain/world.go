package explain

import (
	"slices"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// A world is a set of objects, with who owns and who blocks whom.
type world struct {
	view      *view.View
	complete  bool
	resources []*view.Resource
	usagesOf  map[*view.Resource][]*view.Usage
	owner     map[*view.Resource]*view.Resource
	// owns leads from an owner to its dependents, and blocks from a resource to
	// what it is waiting for.
	owns, blocks view.Graph
	onCycle      graph.Relation[*view.Resource]
}

func newWorld(objects []object.Object, complete bool) (*world, error) {
	state := &fnv1.State{Resources: map[string]*fnv1.Resource{}}
	for _, o := range objects {
		if role := o.Annotation(names.Role); role == names.RoleBarrier || !slices.Contains(names.InertRoles, role) {
			state.Resources[o.Ref().String()] = &fnv1.Resource{Resource: o.Struct()}
		}
	}
	v, err := view.Read(&fnv1.RunFunctionRequest{Observed: state})
	if err != nil {
		return nil, err
	}

	w := &world{
		view: v, complete: complete, resources: slices.Concat(v.Resources, v.Barriers),
		usagesOf: map[*view.Resource][]*view.Usage{}, owner: map[*view.Resource]*view.Resource{},
	}
	for _, u := range v.Usages {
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
	byUID := map[string]*view.Resource{}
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
func (w *world) blockers(r *view.Resource) []*view.Resource {
	if !r.Observed.Terminating() {
		var users []*view.Resource
		for _, u := range w.usagesOf[r] {
			if u.By != nil && u.By.Exists() {
				users = append(users, u.By)
			}
		}
		return users
	}
	if r.Ref.GroupKind == object.Namespace {
		return slices.DeleteFunc(slices.Clone(w.resources), func(inside *view.Resource) bool { return inside.Ref.Namespace != r.Ref.Name })
	}
	if slices.Contains(r.Observed.Finalizers(), names.ForegroundFinalizer) {
		return w.owns.Successors(r)
	}
	return nil
}

// doomed reports whether something will go on trying to delete a resource.
func (w *world) doomed(r *view.Resource) bool {
	if r.Observed.Terminating() || r.Observed.Annotation(names.Held) == "true" {
		return true
	}
	if slices.ContainsFunc(w.usagesOf[r], func(u *view.Usage) bool { return u.Observed.Terminating() }) && r.Observed.DeletionAttempted() {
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
func (w *world) awaitsDeletion(r *view.Resource) bool {
	if w.doomed(r) {
		return true
	}
	if !r.Observed.DeletionAttempted() || w.owner[r] != nil {
		return false
	}
	chain := w.blocks.Descendants(r)
	return slices.ContainsFunc(chain.Members(), func(b *view.Resource) bool { return w.doomed(b) || w.cycleAt(b) != nil || w.guards(b) != nil })
}

// isHazard reports whether a live resource will be deleted when its Usage goes.
func (w *world) isHazard(r *view.Resource) bool {
	return r.Observed.DeletionAttempted() && slices.ContainsFunc(w.usagesOf[r], (*view.Usage).Replays) && !w.awaitsDeletion(r)
}

// behind returns what waits for a resource, nearest first.
func (w *world) behind(r *view.Resource) []*view.Resource {
	var seen view.Set
	for queue := []*view.Resource{r}; len(queue) > 0; queue = queue[1:] {
		if !seen.Has(queue[0]) {
			seen.Add(queue[0])
			queue = append(queue, w.blocks.Predecessors(queue[0])...)
		}
	}
	return slices.DeleteFunc(seen.Members()[1:], func(waiting *view.Resource) bool { return !w.awaitsDeletion(waiting) })
}
