package order

import (
	"cmp"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/edge"
)

// merge leaves one edge for each pair, with its strongest evidence.
func merge(edges []edge.Edge) []edge.Edge {
	slices.SortFunc(edges, func(a, b edge.Edge) int {
		if order := edge.ByEnds(a, b); order != 0 {
			return order
		}
		if order := cmp.Or(last(a.Implicit, b.Implicit), rank(a)-rank(b)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Detail(), b.Detail()), cmp.Compare(a.Group, b.Group))
	})
	merged, onlyRemembered := edges[:0], false
	for _, e := range edges {
		if len(merged) == 0 || edge.ByEnds(merged[len(merged)-1], e) != 0 {
			merged, onlyRemembered = append(merged, e), e.Source == edge.Remembered
			continue
		}
		first := &merged[len(merged)-1]
		// A Usage that a convention accounts for is no sign of a rule that has left.
		if onlyRemembered && e.Weak && !e.Implicit {
			first.Evidence = e.Evidence
		}
		onlyRemembered = onlyRemembered && e.Source == edge.Remembered
		first.Naming, first.Bond = cmp.Or(first.Naming, e.Naming), max(first.Bond, e.Bond)
		first.Contained = (first.Contained || e.Contained) && first.Source != edge.HandWritten
	}
	return merged
}

// stronger puts bonds before rules. Only a hand-written Usage beats one, since it is there anyway.
func stronger(a, b edge.Edge) int {
	return cmp.Or(last(a.Source != edge.HandWritten, b.Source != edge.HandWritten), int(b.Bond-a.Bond), rank(a)-rank(b), edge.ByEnds(a, b))
}

// Conventions rank behind every source, also that of a removed user.
const (
	weakRank = int(2*edge.BuiltIn) + 1 + iota
	faintRank
)

// rank orders evidence, strongest first. For a removed user, the Usages that it
// had beat inference: the rule that overruled inference may have left with it.
func rank(e edge.Edge) int {
	switch {
	case e.Faint:
		return faintRank
	case e.Weak:
		return weakRank
	case !e.User.Wanted() && e.Source > edge.Rule && e.Source != edge.Remembered:
		return int(edge.BuiltIn + e.Source)
	}
	return int(e.Source)
}

// last sorts what has a property after what lacks it.
func last(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
