package graph

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// OnCycle tells whether two nodes reach each other. An edge between such nodes
// is on a cycle, while one that only leads into a cycle is not.
func (g *Graph[N]) OnCycle() Relation[N] {
	component := g.components()
	return func(from, to N) bool {
		c := row(component, from.Index())
		return c != 0 && c == row(component, to.Index())
	}
}

// components numbers the strongly connected components from 1, by Kosaraju's
// algorithm.
func (g *Graph[N]) components() []int {
	seen := make([]bool, len(g.nodes))
	finished := make([]int, 0, len(g.nodes))
	var visit func(int)
	visit = func(n int) {
		if seen[n] {
			return
		}
		seen[n] = true
		for _, next := range g.out[n] {
			visit(next)
		}
		finished = append(finished, n)
	}
	for n := range g.nodes {
		visit(n)
	}

	component := make([]int, len(g.nodes))
	var assign func(n, c int)
	assign = func(n, c int) {
		if component[n] != 0 {
			return
		}
		component[n] = c
		for _, previous := range g.in[n] {
			assign(previous, c)
		}
	}
	for _, n := range slices.Backward(finished) {
		assign(n, n+1)
	}
	return component
}

// Cycle returns a cycle, with its first node repeated at the end, or nil.
func (g *Graph[N]) Cycle() []N {
	component := g.components()
	for n, out := range g.out {
		inside := slices.DeleteFunc(slices.Clone(out), func(next int) bool { return component[next] != component[n] })
		if len(inside) > 0 {
			return append([]N{g.nodes[n]}, g.Path(g.nodes[slices.Min(inside)], g.nodes[n])...)
		}
	}
	return nil
}

// An Edge joins two nodes.
type Edge[N Node] interface{ Ends() (from, to N) }

// Of returns the graph of some edges.
func Of[N Node, E Edge[N]](edges []E) *Graph[N] {
	g := &Graph[N]{}
	for _, e := range edges {
		g.Add(e.Ends())
	}
	return g
}

// BreakCycles splits edges into an acyclic part and the rest. The function
// stronger sorts edges strongest first, and must not leave ties. Each dropped
// edge is the weakest of a cycle. Kept edges stay in their order.
func BreakCycles[N Node, E Edge[N]](edges []E, stronger func(a, b E) int) (kept, dropped []E) {
	component := Of[N](edges).components()

	var suspects []int
	for i, e := range edges {
		if from, to := e.Ends(); component[from.Index()] == component[to.Index()] {
			suspects = append(suspects, i)
		}
	}
	if len(suspects) == 0 {
		return edges, nil
	}
	slices.SortFunc(suspects, func(a, b int) int { return stronger(edges[a], edges[b]) })

	reach := newComponentReach(component)
	drop := make([]bool, len(edges))
	for _, i := range suspects {
		from, to := edges[i].Ends()
		switch {
		case reach.has(to.Index(), from.Index()):
			drop[i] = true
			dropped = append(dropped, edges[i])
		case !reach.has(from.Index(), to.Index()):
			reach.extend(from.Index(), to.Index())
		}
	}

	for i, e := range edges {
		if !drop[i] {
			kept = append(kept, e)
		}
	}
	return kept, dropped
}

// A componentReach says what reaches what within each strongly connected component.
// No cycle leaves its component, so the cost does not depend on the rest of the graph.
type componentReach struct {
	component []int
	// place is a node's row and column in its component's table.
	place  []int
	tables [][]bitset.BitSet
}

func newComponentReach(component []int) *componentReach {
	r := &componentReach{component: component, place: make([]int, len(component)), tables: make([][]bitset.BitSet, len(component)+1)}
	for n, c := range component {
		r.place[n] = len(r.tables[c])
		r.tables[c] = append(r.tables[c], bitset.BitSet{})
		r.tables[c][r.place[n]].Set(bit(r.place[n]))
	}
	return r
}

func (r *componentReach) has(from, to int) bool {
	return r.tables[r.component[from]][r.place[from]].Test(bit(r.place[to]))
}

// extend lets whatever reaches from also reach whatever to reaches.
func (r *componentReach) extend(from, to int) {
	table := r.tables[r.component[from]]
	for n := range table {
		if table[n].Test(bit(r.place[from])) {
			table[n].InPlaceUnion(&table[r.place[to]])
		}
	}
}
