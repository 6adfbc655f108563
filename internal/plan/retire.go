package plan

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// deferCycles puts off each new Usage that would close a cycle with a live one:
// a composite that was deleted then would hang for ever. It tells which Usages
// are on such a cycle, and so have to be broken before the new ones are made.
func (p *planner) deferCycles() graph.Relation[*view.Resource] {
	var all, handWritten view.Graph
	for _, u := range p.view.Usages {
		if orders(u) {
			all.Add(u.Ends())
		}
		if orders(u) && u.Wanted() {
			handWritten.Add(u.Ends())
		}
	}
	for _, l := range p.links {
		if l.By != nil && l.Live == nil {
			all.Add(l.By, l.Of)
		}
	}

	onCycle, authorsCycle := all.OnCycle(), handWritten.OnCycle()
	for _, l := range p.links {
		l.deferred = l.By != nil && (l.Live == nil || !l.Live.Exists()) && onCycle(l.By, l.Of)
	}
	for _, u := range p.view.Usages {
		// A cycle of the author's own is reported, since waiting will not end it.
		if orders(u) && !u.Exists() && onCycle(u.Ends()) && !authorsCycle(u.Ends()) {
			p.Omitted = append(p.Omitted, u.Resource)
		}
	}
	return onCycle
}

// retire takes out the Usages that nobody asks for any more, ours or hand-written.
func (p *planner) retire(onCycle graph.Relation[*view.Resource]) {
	carried := make(map[*view.Usage]bool, len(p.links))
	for _, l := range p.links {
		carried[l.Live] = true
	}
	unwanted := slice.Filter(p.view.Usages, func(u *view.Usage) bool { return !u.Wanted() && !carried[u] })
	if len(unwanted) == 0 {
		return
	}

	pending := slice.Filter(p.links, func(l *Link) bool { return !l.InForce() && !l.isExternal() })
	awaitsAny := p.handover(pending)
	awaitsUndeferred := p.handover(slice.Filter(pending, func(l *Link) bool { return !l.deferred }))

	retiring := 0
	for _, u := range unwanted {
		awaits := awaitsAny
		if orders(u) && onCycle(u.Ends()) {
			awaits = awaitsUndeferred
		}

		switch {
		case p.memory[u]:
			p.Kept = append(p.Kept, Kept{Usage: u, Replay: p.config.Replay && staysArmed(u)})
			continue
		case u.Of != nil && p.isDying(u.Of):
			// It protects nothing, and would make Crossplane's own delete fail.
		case u.Of != nil && (u.Of.Exists() || !u.Of.Composed) && awaits(u):
			p.Kept = append(p.Kept, Kept{Usage: u, Replay: p.config.Replay && staysArmed(u), Retiring: true})
		case u.Replays():
			// Dropping it now could replay an old refused delete on a live resource.
			p.Kept = append(p.Kept, Kept{Usage: u, Retiring: true})
			p.poll()
		default:
			p.poll()
			p.dropped[u.Of] = append(p.dropped[u.Of], u)
		}
		retiring++
	}
	if retiring > 0 {
		p.say(Pending, "Usages still retiring: %d.", retiring)
	}
}

// present reports whether a Usage can come into force without waiting for a resource.
func present(r *view.Resource) bool { return r.Exists() && !r.Observed.Terminating() || r.Barrier }

// staysArmed keeps replay on for as long as a teardown would need it. Turning it
// off while the user is being deleted saves a pass afterwards.
func staysArmed(u *view.Usage) bool {
	if !orders(u) || !u.Replays() || u.Of.Observed.DeletionAttempted() {
		return false
	}
	return !slices.ContainsFunc([]*view.Resource{u.Resource, u.By, u.Of}, func(r *view.Resource) bool {
		return !r.Composed || !r.Exists() || r.Observed.Terminating()
	})
}

// handover tells whether an old Usage must stay until some pending links are in
// force, so that protection never lapses.
func (p *planner) handover(pending []*Link) func(*view.Usage) bool {
	var wanted view.Graph
	for _, l := range p.links {
		if l.By != nil {
			wanted.Add(l.By, l.Of)
		}
	}

	var movers, guarded view.Set
	var users, targets []*view.Resource
	for _, l := range pending {
		switch {
		case l.By == nil:
			guarded.Add(l.Of)
		case present(l.By) && present(l.Of):
			users, targets = append(users, l.By), append(targets, l.Of)
		case present(l.By):
			movers.Add(l.By)
		}
	}
	for _, user := range users {
		movers.Add(user)
	}

	// An old Usage may be part of the only live chain between two resources whose
	// new chain runs through a pending link.
	above, below := wanted.Ancestors(users...), wanted.Descendants(targets...)
	starts, finishes := p.live.Descendants(above.Members()...), p.live.Ancestors(below.Members()...)

	return func(u *view.Usage) bool {
		if u.By == nil {
			return guarded.Has(u.Of)
		}
		moving := movers.Has(u.By) && !u.Of.Skipped
		return moving || u.By.Exists() && starts.Has(u.By) && finishes.Has(u.Of)
	}
}
