package graph

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// A Relation answers a question about an ordered pair of nodes.
type Relation[N Node] func(from, to N) bool

// Reaches tells whether a path leads from one node of an acyclic graph to another.
func (g *Graph[N]) Reaches() Relation[N] {
	direct, indirect := g.closure(func(N) bool { return true })
	return func(from, to N) bool { return related(direct, from, to) || related(indirect, from, to) }
}

// Implied tells whether an acyclic graph has a path of two or more edges between
// two nodes that passes only through accepted nodes. Leaving out every implied
// edge gives the transitive reduction.
func (g *Graph[N]) Implied(through func(N) bool) Relation[N] {
	_, indirect := g.closure(through)
	return func(from, to N) bool { return related(indirect, from, to) }
}

func (g *Graph[N]) closure(through func(N) bool) (direct, indirect []bitset.BitSet) {
	direct, indirect = make([]bitset.BitSet, len(g.nodes)), make([]bitset.BitSet, len(g.nodes))
	for _, n := range slices.Backward(slices.Collect(g.topological())) {
		for _, next := range g.out[n] {
			direct[n].Set(bit(next))
			if len(g.out[next]) > 0 && through(g.nodes[next]) {
				indirect[n].InPlaceUnion(&direct[next])
				indirect[n].InPlaceUnion(&indirect[next])
			}
		}
	}
	return direct, indirect
}

func related[N Node](rows []bitset.BitSet, from, to N) bool {
	return from.Index() < len(rows) && rows[from.Index()].Test(bit(to.Index()))
}
