package plan

import (
	"cmp"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// selectEdges keeps the edges of the order that still bind.
func (p *planner) selectEdges() {
	absent := func(r *view.Resource) bool { return p.leaves(r) && !r.Exists() }
	behind := p.order.Graph.Descendants(p.going.Members()...)

	p.Edges = slice.Filter(slices.Concat(p.order.Edges, p.bridges()), func(e edge.Edge) bool {
		// A user that waits for a replacement means the new object, not the old one.
		if absent(e.User) || absent(e.Used) || p.withheld.Has(e.User) && p.evicted.Has(e.Used) {
			return false
		}
		// A rule alone holds a removed resource only for a user that is itself
		// going, or that stands between it and one that is.
		return !p.leaves(e.Used) || p.insists(e) || behind.Has(e.User)
	})
	p.graph = *graph.Of[*view.Resource](p.Edges)

	waiting := graph.Of[*view.Resource](slice.Filter(p.Edges, func(e edge.Edge) bool { return !e.Contained }))
	wave := waiting.Waves()
	for _, r := range p.view.Resources {
		if p.graph.Has(r) {
			p.Positions = append(p.Positions, Position{Resource: r, Wave: wave(r), Uses: waiting.Successors(r)})
		}
	}
}

// bridges keep a chain whole when we withhold or evict its middle.
func (p *planner) bridges() []edge.Edge {
	hollow := func(r *view.Resource) bool { return p.withheld.Has(r) || p.evicted.Has(r) }
	if len(p.withheld.Members())+len(p.evicted.Members()) == 0 {
		return nil
	}
	onwards := graph.Of[*view.Resource](slice.Filter(p.order.Edges, func(e edge.Edge) bool { return hollow(e.User) }))

	var bridges []edge.Edge
	for _, user := range p.view.Resources {
		if !user.Exists() || hollow(user) {
			continue
		}
		direct := p.order.Graph.Successors(user)
		middles := slice.Filter(direct, hollow)
		beyond := onwards.Descendants(middles...)
		for _, used := range beyond.Members() {
			if !hollow(used) && !slices.Contains(direct, used) {
				bridges = append(bridges, edge.New(user, used, &edge.Evidence{Source: edge.Rule, Detail: "through " + list(middles)}))
			}
		}
	}
	return bridges
}

// insists reports whether a user that stays would be harmed by losing its target.
func (p *planner) insists(e edge.Edge) bool {
	return !p.leaves(e.User) && (e.Naming != nil || p.isProtected(e.User))
}

// A strand is an edge of the logical graph, or else of an observed Usage.
type strand struct {
	from, to *view.Resource
	usage    *view.Usage
}

func (s strand) Ends() (from, to *view.Resource) { return s.from, s.to }

// remember picks the observed Usages that lie on a path from something that is
// going. They are the only record of what it used, so they stay until it is gone.
func (p *planner) remember() {
	if !p.enforcing() && !slices.ContainsFunc(p.view.Resources, p.enforced) {
		return
	}
	p.rememberReplaced()
	if len(p.going.Members()) == 0 {
		return
	}

	usable := slice.Filter(p.view.Usages, func(u *view.Usage) bool {
		if !u.Exists() || !orders(u) || u.By.Skipped || u.Of.Skipped || p.isDying(u.Of) || p.order.Contains(u.Of, u.By) {
			return false
		}
		// While its user can still be read, a retiring Usage says nothing new.
		return !u.Retiring() || !u.By.Exists()
	})
	behind := graph.Of[*view.Resource](usable).Descendants(p.going.Members()...)

	var strands []strand
	for _, e := range p.Edges {
		strands = append(strands, strand{from: e.User, to: e.Used})
	}
	for _, u := range usable {
		if behind.Has(u.By) {
			strands = append(strands, strand{from: u.By, to: u.Of, usage: u})
		}
	}
	// Where the logical graph now says otherwise, it wins.
	strands, _ = graph.BreakCycles[*view.Resource](strands, func(a, b strand) int {
		return cmp.Or(cmp.Compare(keyOf(a.usage), keyOf(b.usage)), a.from.Index()-b.from.Index(), a.to.Index()-b.to.Index())
	})
	for _, s := range strands {
		if s.usage != nil {
			p.memory[s.usage] = true
		}
	}
}

// rememberReplaced keeps what a replaced resource used protected while it is away.
func (p *planner) rememberReplaced() {
	if len(p.replacing) == 0 {
		return
	}
	var barriers view.Set
	keep := func(from func(*view.Resource) bool) {
		for _, u := range p.view.Usages {
			if orders(u) && from(u.By) && !p.replacing[u.Of.Name] && !p.leaves(u.Of) && !u.Of.Skipped {
				p.memory[u] = true
				if u.Of.Barrier {
					barriers.Add(u.Of)
				}
			}
		}
	}
	keep(func(user *view.Resource) bool { return !user.Exists() && p.replacing[user.Name] })
	keep(barriers.Has)
}

// isDying reports whether a resource is past saving, and is not wanted back.
func (p *planner) isDying(r *view.Resource) bool { return p.leaves(r) && r.Observed.Terminating() }

// keyOf sorts the logical graph's strands, which have no Usage, first.
func keyOf(u *view.Usage) string {
	if u == nil {
		return ""
	}
	return u.Key
}
