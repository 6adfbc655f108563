package graph

import "slices"

// A Relation answers a question about an ordered pair of nodes.
type Relation[N Node] func(from, to N) bool

// Reaches tells whether a path leads from one node of an acyclic graph to another.
func (g *Graph[N]) Reaches() Relation[N] {
	numbers := g.postorder()
	reached, _ := g.closure(numbers, func(N) bool { return true })
	return relation[N](numbers, reached)
}

// Implied tells whether an acyclic graph has a path of two or more edges between
// two nodes that passes only through accepted nodes. Leaving out every implied
// edge gives the transitive reduction.
func (g *Graph[N]) Implied(through func(N) bool) Relation[N] {
	numbers := g.postorder()
	_, indirect := g.closure(numbers, through)
	return relation[N](numbers, indirect)
}

// closure returns the numbers of what each node reaches: by any path, and by one of
// two or more edges. Descendants are mostly numbered in a row, so a few spans hold
// them, where a bit for each pair of nodes would take quadratic space.
func (g *Graph[N]) closure(numbers []int, through func(N) bool) (reached, indirect []spans) {
	reached, indirect = make([]spans, len(g.nodes)), make([]spans, len(g.nodes))
	var onwards []spans
	var direct []int
	for _, n := range slices.Backward(slices.Collect(g.topological())) {
		onwards, direct = onwards[:0], direct[:0]
		for _, next := range g.out[n] {
			direct = append(direct, numbers[next])
			if len(reached[next]) > 0 && through(g.nodes[next]) {
				onwards = append(onwards, reached[next])
			}
		}
		slices.Sort(direct)
		indirect[n] = unionOf(onwards)
		reached[n] = indirect[n].union(spansOf(direct))
	}
	return reached, indirect
}

// postorder numbers the nodes from 1, each right after its descendants.
func (g *Graph[N]) postorder() []int {
	const entered = -1
	numbers, last := make([]int, len(g.nodes)), 0
	var visit func(int)
	visit = func(n int) {
		if numbers[n] != 0 {
			return
		}
		numbers[n] = entered
		for _, next := range g.out[n] {
			visit(next)
		}
		last++
		numbers[n] = last
	}
	for n := range g.topological() {
		visit(n)
	}
	return numbers
}

func relation[N Node](numbers []int, rows []spans) Relation[N] {
	return func(from, to N) bool { return row(rows, from.Index()).has(row(numbers, to.Index())) }
}
