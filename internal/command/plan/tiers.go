package plan

import (
	"cmp"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// tiers are the order with each container and its contents taken as one. Contents
// cannot have a wave of their own: they may be unable to go before their container,
// and cannot be created before it.
type tiers struct {
	// waiting has the edges that make something wait, between single resources.
	waiting *inventory.Graph
	// merged has them between leaders, less the conflicts.
	merged *inventory.Graph
	// leaders has the resource that stands for each container or content.
	leaders map[*inventory.Resource]*inventory.Resource
	// conflicts are the edges that cannot hold once contents share a wave.
	conflicts []edge.Edge
}

// A mergedEdge is an edge between the leaders of its ends.
type mergedEdge struct {
	original edge.Edge
	from, to *inventory.Resource
}

func (e mergedEdge) Ends() (from, to *inventory.Resource) { return e.from, e.to }

func tiersOf(edges []edge.Edge) *tiers {
	waiting := slice.Filter(edges, func(e edge.Edge) bool { return !e.Contained })
	t := &tiers{waiting: graph.Of[*inventory.Resource](waiting), leaders: leadersOf(slice.Filter(edges, func(e edge.Edge) bool { return e.Contained }))}

	merged := slice.Map(waiting, func(e edge.Edge) mergedEdge { return mergedEdge{e, t.leader(e.User), t.leader(e.Used)} })
	kept, dropped := graph.BreakCycles[*inventory.Resource](merged, func(a, b mergedEdge) int {
		return cmp.Or(int(b.original.Bond-a.original.Bond), int(a.original.Source-b.original.Source), edge.ByEnds(a.original, b.original))
	})
	t.merged, t.conflicts = graph.Of[*inventory.Resource](kept), slice.Map(dropped, func(e mergedEdge) edge.Edge { return e.original })
	return t
}

func leadersOf(contained []edge.Edge) map[*inventory.Resource]*inventory.Resource {
	var together inventory.Graph
	for _, e := range contained {
		together.Add(e.User, e.Used)
		together.Add(e.Used, e.User)
	}
	leaders := map[*inventory.Resource]*inventory.Resource{}
	for _, e := range contained {
		if leaders[e.Used] != nil {
			continue
		}
		group := together.Descendants(e.Used)
		for _, member := range group.Members() {
			leaders[member] = e.Used
		}
	}
	return leaders
}

func (t *tiers) leader(r *inventory.Resource) *inventory.Resource { return cmp.Or(t.leaders[r], r) }

// deletionWaves numbers the resources so that every edge holds. Usages can order
// the contents of one container, and then contents are not shown with it.
func (t *tiers) deletionWaves() func(*inventory.Resource) int {
	if len(t.conflicts) > 0 {
		return t.waiting.Waves()
	}
	wave := t.merged.Waves()
	return func(r *inventory.Resource) int { return wave(t.leader(r)) }
}
