package plan

import (
	"fmt"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// replace carries on the replacements that markers record, and starts new ones.
func (p *planner) replace() {
	markers := map[*view.Resource]*view.Replacement{}
	for _, stored := range p.view.Replacements {
		// Once its resource has left, ordinary removal takes over.
		if root := p.replaced(stored.Resource); root != nil {
			state := *stored
			markers[root] = &state
			p.advance(&state, root)
		}
	}
	if p.enforcing() {
		p.startReplacements(markers)
	}
	for _, r := range p.view.Resources {
		if state := markers[r]; state != nil {
			p.Replacements = append(p.Replacements, state)
		}
	}
}

// replaced returns what the pipeline asks for in a member's place.
func (p *planner) replaced(m view.Member) *view.Resource {
	for _, r := range p.view.Named(m.Name) {
		if r.Wanted() {
			return r
		}
	}
	return nil
}

func (p *planner) advance(state *view.Replacement, root *view.Resource) {
	if state.Stage == view.StageDeleting {
		p.deleteOld(state, root)
	}
	if state.Stage == view.StageCreating {
		p.createNew(state, root)
	}
	if state.Stage == view.StageDone {
		state.Users = nil
		return
	}
	p.markReplacing(state, root)
}

func (p *planner) markReplacing(state *view.Replacement, root *view.Resource) {
	for _, m := range state.Members() {
		p.replacing[m.Name] = true
	}
	p.Incomplete = true
	p.say(Replacing, "Replacing %s: stage %s.", root.Name, state.Stage)
}

// deleteOld evicts the old objects, which then leave in order like any removal.
// It knows them by UID, so it can never take a new object for an old one.
func (p *planner) deleteOld(state *view.Replacement, root *view.Resource) {
	var old []*view.Resource
	lingering := false
	for _, m := range state.Members() {
		r := p.view.Resolve(m.Object)
		if r.Exists() && r.Observed.UID() == m.UID && !r.Skipped {
			old = append(old, r)
		}
		if live, lingers := p.view.Lingering(r); lingers && (!live.Exists() || live.UID() == m.UID) {
			lingering = true
		}
	}

	if root.Exists() && root.Observed.UID() == state.Resource.UID && !root.Observed.Terminating() {
		if obstacle := p.newObstacle(root, old); obstacle != "" {
			state.Stage, state.SpecHashes = view.StageDone, state.SpecHashes[:max(len(state.SpecHashes)-1, 0)]
			p.event(true, "ReplacementStopped", "Stopped replacing %s: %s.", root.Name, obstacle)
			return
		}
	}
	if len(old) == 0 && !lingering {
		state.Stage = view.StageCreating
		return
	}

	for _, r := range old {
		p.evicted.Add(r)
	}
	for _, r := range p.successors(state, root) {
		p.withhold(r)
	}
}

// newObstacle checks the guards again for as long as there is something to save.
func (p *planner) newObstacle(root *view.Resource, old []*view.Resource) string {
	switch {
	case !p.enforcing():
		return "the mode is Report"
	case root.Skipped:
		return "it is skipped"
	}
	for _, r := range p.withExistingUsers(root) {
		if !slices.Contains(old, r) {
			return r.Name + " has begun to use it"
		}
	}
	for _, r := range old {
		if obstacle := p.obstacle(r); obstacle != "" {
			return obstacle
		}
	}
	return ""
}

// createNew lets the resource be created, and each user once what it uses is ready.
func (p *planner) createNew(state *view.Replacement, root *view.Resource) {
	successors := p.successors(state, root)
	done := root.Ready()
	for _, r := range successors {
		done = done && r.Exists()
		waits := !root.Ready() || slices.ContainsFunc(p.stated().Successors(r), func(used *view.Resource) bool {
			return slices.Contains(successors, used) && !used.Ready()
		})
		if r != root && waits && p.enforcing() && !root.Skipped {
			p.withhold(r)
		}
	}
	if done || !p.enforcing() || root.Skipped || p.leaves(root) {
		state.Stage = view.StageDone
		p.event(false, "ReplacementFinished", "Finished replacing %s.", root.Name)
	}
}

// successors returns what is to be created anew: the members, and new users.
func (p *planner) successors(state *view.Replacement, root *view.Resource) []*view.Resource {
	all := p.stated().Ancestors(root)
	for _, m := range state.Users {
		if r := p.replaced(m); r != nil {
			all.Add(r)
		}
	}
	return slice.Filter(all.Members(), func(r *view.Resource) bool { return r.Composed && !p.leaves(r) })
}

// withExistingUsers returns a resource and all that exists and uses it.
func (p *planner) withExistingUsers(r *view.Resource) []*view.Resource {
	all := p.stated().Ancestors(r)
	return slice.Filter(all.Members(), (*view.Resource).Exists)
}

// obstacle says why a resource must not be deleted for a replacement.
func (p *planner) obstacle(r *view.Resource) string {
	either := func(test func(object.Object) bool) bool { return test(r.Observed) || test(r.Desired) }
	switch {
	case p.isProtected(r):
		return r.Name + " is protected"
	case either(object.Object.Paused):
		return r.Name + " is paused"
	case either(object.Object.Orphans):
		return r.Name + " would be orphaned instead of deleted"
	case slices.ContainsFunc(p.usagesOf[r], (*view.Usage).Wanted):
		return "a hand-written Usage blocks the deletion of " + r.Name
	}
	return ""
}

func (p *planner) event(warning bool, reason, format string, args ...any) {
	p.Events = append(p.Events, Event{Warning: warning, Reason: reason, Message: fmt.Sprintf(format, args...)})
}

// stated returns the order less what only live objects say. To be deleted along
// with a resource, its user must be meant to use it.
func (p *planner) stated() *view.Graph {
	if p.statedOrder == nil {
		p.statedOrder = graph.Of[*view.Resource](slice.Filter(p.order.Edges, func(e edge.Edge) bool { return e.Source != edge.Live }))
	}
	return p.statedOrder
}
