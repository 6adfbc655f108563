package lifecycle

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// A trigger is a step of a cascade rule.
type trigger struct {
	config.Step
	// asked has skipped resources too: they are still there to be used.
	asked []*inventory.Resource
	fired bool
}

// cascade evicts the resources whose cascade rule has nothing left to use.
func (c *chooser) cascade() {
	var triggers []*trigger
	for _, rule := range c.config.Rules {
		if !rule.Cascade || !c.enforcing() {
			continue
		}
		var t *trigger
		for _, step := range rule.Steps(c.inv) {
			// A group of a sequence that bridges an empty one follows all that it uses.
			if t == nil || t.Position != step.Position {
				t = &trigger{Step: config.Step{Path: step.Path, Position: step.Position, Users: step.Users}}
				triggers = append(triggers, t)
			}
			t.Used, t.UsedMatchers = append(t.Used, step.Used...), append(t.UsedMatchers, step.UsedMatchers...)
			t.asked = append(t.asked, config.SelectAll(c.inv, step.UsedMatchers...)...)
		}
	}
	if len(triggers) == 0 {
		return
	}

	var referrers inventory.Graph
	for _, e := range c.order.Edges {
		if e.Naming != nil && statesDependency(e.Naming) {
			referrers.Add(e.User, e.Used)
		}
	}

	// What one rule takes away may be the last thing that another one uses.
	for again := true; again; {
		again = false
		for _, t := range triggers {
			if !t.fired && !slices.ContainsFunc(t.asked, func(r *inventory.Resource) bool { return !c.leavesSoFar(r) }) {
				t.fired, again = true, true
				c.fire(t, &referrers)
			}
		}
	}
}

// statesDependency reports whether a resource's own desired state plainly names its
// target. Lesser evidence can hold the target, but must not delete the resource.
func statesDependency(e *edge.Evidence) bool {
	return !e.Weak && e.Source >= edge.Reference && e.Source <= edge.Value
}

// fire evicts a step's users, and whatever refers to them. An existing resource
// goes only on proof: observed Usages must link it to a match that is leaving.
// A misspelt rule matches nothing, so it can never delete anything.
func (c *chooser) fire(t *trigger, referrers *inventory.Graph) {
	linked := c.provenLinks().Ancestors(slice.Filter(t.Used, (*inventory.Resource).Exists)...)

	var seen inventory.Set
	var evicted, unlinked, protected []*inventory.Resource
	for queue := slices.Clone(t.Users); len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if seen.Has(r) || c.leavesSoFar(r) {
			continue
		}
		seen.Add(r)
		switch {
		case r.Exists() && c.fates.guarded.Has(r):
			protected = append(protected, r)
		case r.Displaces, isLive(r) && !linked.Has(r):
			unlinked = append(unlinked, r)
		default:
			c.fates.evicted.Add(r)
			evicted = append(evicted, r)
			queue = append(queue, referrers.Predecessors(r)...)
		}
	}

	gone := config.Describe(t.UsedMatchers...)
	if len(evicted) > 0 {
		c.say(finding.Ordered, "Left out by cascade: %s, because nothing matches %s in %s.", list(evicted), gone, t.Path)
	}
	if len(unlinked) > 0 {
		c.say(finding.Incomplete, "Kept in spite of cascade: %s. Nothing matches %s in %s, but no Usage links them to a match that left; check the spelling.",
			list(unlinked), gone, t.Path)
	}
	if len(protected) > 0 {
		c.say(finding.Held, "Protected from cascade: %s. Nothing matches %s in %s; lift the protection to let them go.", list(protected), gone, t.Path)
	}
}

// provenLinks returns the observed Usages, and the contents that need none.
func (c *chooser) provenLinks() *inventory.Graph {
	links := graph.Of[*inventory.Resource](slice.Filter(c.order.Edges, func(e edge.Edge) bool { return e.Contained && e.Naming != nil }))
	for _, u := range c.inv.Usages {
		if u.Exists() && orders(u) {
			links.Add(u.Ends())
		}
	}
	return links
}
