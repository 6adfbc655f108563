package plan

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// A trigger is a step of a cascade rule.
type trigger struct {
	config.Step
	// asked has skipped resources too: they are still there to be used.
	asked []*view.Resource
	fired bool
}

// cascade evicts the resources whose cascade rule has nothing left to use.
func (p *planner) cascade() {
	var triggers []*trigger
	for _, rule := range p.config.Rules {
		if !rule.Cascade || !p.enforcing() {
			continue
		}
		var t *trigger
		for _, step := range rule.Steps(p.view) {
			// A group of a sequence that bridges an empty one follows all that it uses.
			if t == nil || t.Position != step.Position {
				t = &trigger{Step: config.Step{Path: step.Path, Position: step.Position, Users: step.Users}}
				triggers = append(triggers, t)
			}
			t.Used, t.UsedMatchers = append(t.Used, step.Used...), append(t.UsedMatchers, step.UsedMatchers...)
			t.asked = append(t.asked, config.SelectAll(p.view, step.UsedMatchers...)...)
		}
	}
	if len(triggers) == 0 {
		return
	}

	var referrers view.Graph
	for _, e := range p.order.Edges {
		if e.Naming != nil && e.Naming.Source != edge.HandWritten && e.Naming.Source != edge.Live {
			referrers.Add(e.User, e.Used)
		}
	}

	// What one rule takes away may be the last thing that another one uses.
	for again := true; again; {
		again = false
		for _, t := range triggers {
			if !t.fired && !slices.ContainsFunc(t.asked, func(r *view.Resource) bool { return !p.leaves(r) }) {
				t.fired, again = true, true
				p.fire(t, &referrers)
			}
		}
	}
}

// fire evicts a step's users, and whatever refers to them. An existing resource
// goes only on proof: observed Usages must link it to a match that is leaving.
// A misspelt rule matches nothing, so it can never delete anything.
func (p *planner) fire(t *trigger, referrers *view.Graph) {
	linked := p.provenLinks().Ancestors(slice.Filter(t.Used, (*view.Resource).Exists)...)

	var seen view.Set
	var evicted, unlinked, protected []*view.Resource
	for queue := slices.Clone(t.Users); len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if seen.Has(r) || p.leaves(r) {
			continue
		}
		seen.Add(r)
		switch {
		case r.Exists() && p.isProtected(r):
			protected = append(protected, r)
		case r.Displaces, r.Exists() && !linked.Has(r) && !r.Observed.Terminating():
			unlinked = append(unlinked, r)
		default:
			p.evicted.Add(r)
			evicted = append(evicted, r)
			queue = append(queue, referrers.Predecessors(r)...)
		}
	}

	gone := config.Describe(t.UsedMatchers...)
	if len(evicted) > 0 {
		p.say(Ordered, "Left out by cascade: %s, because nothing matches %s in %s.", list(evicted), gone, t.Path)
	}
	if len(unlinked) > 0 {
		p.say(Incomplete, "Kept in spite of cascade: %s. Nothing matches %s in %s, but no Usage links them to a match that left; check the spelling.",
			list(unlinked), gone, t.Path)
	}
	if len(protected) > 0 {
		p.say(Held, "Protected from cascade: %s. Nothing matches %s in %s; lift the protection to let them go.", list(protected), gone, t.Path)
	}
}

// provenLinks returns the observed Usages, and the contents that need none.
func (p *planner) provenLinks() *view.Graph {
	links := graph.Of[*view.Resource](slice.Filter(p.order.Edges, func(e edge.Edge) bool { return e.Contained && e.Naming != nil }))
	for _, u := range p.view.Usages {
		if u.Exists() && orders(u) {
			links.Add(u.Ends())
		}
	}
	return links
}
