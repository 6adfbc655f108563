package lifecycle

import (
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
)

// Usages say which Usages the fates take.
type Usages struct {
	// Edges are the logical graph, and Positions are its nodes.
	Edges     []edge.Edge
	Positions []Position
	// Unlisted counts the edges of blocks that are not in Edges.
	Unlisted int

	// Links are the Usages that should exist, as far as they can be written.
	Links []*Link
	// Barriers stand in for groups of edges in Links.
	Barriers []*inventory.Resource
	// Kept are Usages that nobody asks for any more, and that cannot go yet.
	Kept []Kept
	// Unwritten is set while a Usage that should exist cannot be written.
	Unwritten bool

	graph inventory.Graph
	// dropped are the Usages that go in this call, by target.
	dropped map[*inventory.Resource][]*inventory.Usage
}

type linker struct {
	*given
	*Fates
	Usages

	// memory are the Usages that keep the order for what is going.
	memory map[*inventory.Usage]bool
	// links has those that cannot be written too.
	links []*Link
	// taken has the keys of the barriers that are spoken for.
	taken map[string]bool
}

// EdgeCount returns the number of edges in the logical graph.
func (u *Usages) EdgeCount() int { return len(u.Edges) + u.Unlisted }

func chooseUsages(g *given, fates *Fates) Usages {
	k := &linker{given: g, Fates: fates, memory: map[*inventory.Usage]bool{}}
	k.dropped = map[*inventory.Resource][]*inventory.Usage{}
	k.selectEdges()
	k.remember()
	k.link()
	k.retire(k.deferCycles())
	k.writeLinks()
	return k.Usages
}
