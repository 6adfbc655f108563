// Package graph is a directed graph. It knows nothing of Kubernetes. Results
// depend on the nodes' indexes, and never on the order in which edges came.
package graph

import (
	"iter"
	"slices"
)

// A Node has a small index that no other node of its graph has.
type Node interface{ Index() int }

// A Graph is a set of directed edges. The zero Graph is empty.
type Graph[N Node] struct {
	nodes   []N
	out, in [][]int
}

// Add adds an edge.
func (g *Graph[N]) Add(from, to N) {
	f, t := from.Index(), to.Index()
	if more := max(f, t) + 1 - len(g.nodes); more > 0 {
		g.nodes = append(g.nodes, make([]N, more)...)
		g.out = append(g.out, make([][]int, more)...)
		g.in = append(g.in, make([][]int, more)...)
	}
	g.nodes[f], g.nodes[t] = from, to
	g.out[f] = append(g.out[f], t)
	g.in[t] = append(g.in[t], f)
}

// Successors returns the nodes that n has an edge to.
func (g *Graph[N]) Successors(n N) []N { return g.neighbours(g.out, n) }

// Predecessors returns the nodes that have an edge to n.
func (g *Graph[N]) Predecessors(n N) []N { return g.neighbours(g.in, n) }

// Has reports whether any edge touches n.
func (g *Graph[N]) Has(n N) bool {
	return len(row(g.out, n.Index()))+len(row(g.in, n.Index())) > 0
}

func (g *Graph[N]) neighbours(edges [][]int, n N) []N {
	indexes := sorted(row(edges, n.Index()))
	nodes := make([]N, len(indexes))
	for i, index := range indexes {
		nodes[i] = g.nodes[index]
	}
	return nodes
}

// Descendants returns the given nodes and all that they reach.
func (g *Graph[N]) Descendants(from ...N) Set[N] { return g.flood(g.out, from) }

// Ancestors returns the given nodes and all that reach them.
func (g *Graph[N]) Ancestors(of ...N) Set[N] { return g.flood(g.in, of) }

func (g *Graph[N]) flood(edges [][]int, seeds []N) Set[N] {
	var found Set[N]
	for queue := slices.Clone(seeds); len(queue) > 0; queue = queue[1:] {
		if found.Has(queue[0]) {
			continue
		}
		found.Add(queue[0])
		for _, next := range row(edges, queue[0].Index()) {
			queue = append(queue, g.nodes[next])
		}
	}
	slices.SortFunc(found.members, func(a, b N) int { return a.Index() - b.Index() })
	return found
}

// Path returns a shortest path with both its ends, or nil if there is none.
func (g *Graph[N]) Path(from, to N) []N {
	previous := map[int]N{from.Index(): from}
	for queue := []N{from}; len(queue) > 0; queue = queue[1:] {
		if queue[0].Index() == to.Index() {
			path := []N{to}
			for n := to; n.Index() != from.Index(); {
				n = previous[n.Index()]
				path = append(path, n)
			}
			slices.Reverse(path)
			return path
		}
		for _, next := range g.Successors(queue[0]) {
			if _, seen := previous[next.Index()]; !seen {
				previous[next.Index()] = queue[0]
				queue = append(queue, next)
			}
		}
	}
	return nil
}

// topological yields each index before those that it has an edge to. It leaves
// out whatever is on or behind a cycle.
func (g *Graph[N]) topological() iter.Seq[int] {
	return func(yield func(int) bool) {
		waiting := make([]int, len(g.nodes))
		var free []int
		for n, in := range g.in {
			if waiting[n] = len(in); len(in) == 0 {
				free = append(free, n)
			}
		}
		for ; len(free) > 0 && yield(free[0]); free = free[1:] {
			for _, next := range g.out[free[0]] {
				if waiting[next]--; waiting[next] == 0 {
					free = append(free, next)
				}
			}
		}
	}
}

// Waves numbers the nodes of an acyclic graph: 0 for a node that no edge points
// to, else one more than the highest of its predecessors.
func (g *Graph[N]) Waves() func(N) int { return g.WavesPast(func(N) bool { return false }) }

// WavesPast is Waves where some nodes take no wave of their own.
func (g *Graph[N]) WavesPast(skips func(N) bool) func(N) int {
	waves := make([]int, len(g.nodes))
	for n := range g.topological() {
		for _, next := range g.out[n] {
			wave := waves[n]
			if !skips(g.nodes[n]) {
				wave++
			}
			waves[next] = max(waves[next], wave)
		}
	}
	return func(n N) int { return row(waves, n.Index()) }
}

// row returns the zero value for a node that no edge has brought in.
func row[T any](rows []T, i int) (zero T) {
	if i < len(rows) {
		return rows[i]
	}
	return zero
}

func sorted(indexes []int) []int {
	indexes = slices.Clone(indexes)
	slices.Sort(indexes)
	return slices.Compact(indexes)
}

func bit(index int) uint { return uint(index) }
