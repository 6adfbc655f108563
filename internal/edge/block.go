package edge

import "github.com/deletion-order/function-deletion-order/internal/inventory"

// A Block stands for an edge from each of some users to each of some targets.
type Block struct {
	Users, Used []*inventory.Resource
	Evidence    *Evidence
}

// A barrier costs an object and one more level in the teardown.
const denseSaving = 20

// IsDense reports whether a barrier would halve the block's Usages, and save enough of them.
func (b Block) IsDense() bool { return 2*b.Saving() >= b.Size() && b.Saving() >= denseSaving }

// Saving returns how many Usages a barrier would save.
func (b Block) Saving() int { return b.Size() - len(b.Users) - len(b.Used) }

// Size returns the number of edges that the block stands for.
func (b Block) Size() int { return len(b.Users) * len(b.Used) }

// Outline returns the edges of the first user and of the first target. Every
// member has one of them.
func (b Block) Outline() []Edge {
	var edges []Edge
	for _, used := range b.Used {
		edges = append(edges, New(b.Users[0], used, b.Evidence))
	}
	for _, user := range b.Users[1:] {
		edges = append(edges, New(user, b.Used[0], b.Evidence))
	}
	return edges
}

// Through returns the block as edges to and from something in its middle.
func (b Block) Through(middle *inventory.Resource) []Edge {
	var edges []Edge
	for _, user := range b.Users {
		edges = append(edges, New(user, middle, b.Evidence))
	}
	for _, used := range b.Used {
		edges = append(edges, New(middle, used, b.Evidence))
	}
	return edges
}

// Unlisted returns the number of edges that the outlines of some blocks leave out.
func Unlisted(blocks []Block) int {
	count := 0
	for _, b := range blocks {
		count += (len(b.Users) - 1) * (len(b.Used) - 1)
	}
	return count
}
