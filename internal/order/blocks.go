package order

import (
	"errors"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
)

// ErrNeedsAllEdges says that something singles out members of a Block, so that its outline is not enough.
var ErrNeedsAllEdges = errors.New("the edges of a block are needed one by one")

// standAlone reports whether no ignore rule, other block, container or cycle
// could tell the edges of a block apart.
func standAlone(inv *inventory.Inventory, blocks []edge.Block, edges []edge.Edge, ignored ignores) bool {
	var users inventory.Set
	all := slices.Clone(edges)
	for i, b := range blocks {
		for _, user := range b.Users {
			if users.Has(user) || len(ignored[user]) > 0 {
				return false
			}
			users.Add(user)
		}
		all = append(all, b.Through(inv.Placeholder(i))...)
	}
	return !slices.ContainsFunc(edges, func(e edge.Edge) bool { return e.Contained }) && graph.Of[*inventory.Resource](all).Cycle() == nil
}
