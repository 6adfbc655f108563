// Package order weighs rules against what was inferred, and arrives at one
// logical graph that has no cycle.
package order

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/infer"
	"github.com/deletion-order/function-deletion-order/internal/limits"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// Finding a cycle's path takes a search, and nobody reads more than a few.
const describedCycles = 20

// An Order is the logical graph of a composite.
type Order struct {
	// Edges are sorted by user, then by target. No pair repeats.
	Edges []edge.Edge
	Graph *view.Graph
	Notes []edge.Note
}

// Resolve returns the order. A cycle made only of rules is an error.
func Resolve(v *view.View, cfg *config.Config, found *infer.Findings) (*Order, error) {
	ruled, err := ruleEdges(v, cfg)
	if err != nil {
		return nil, err
	}
	if err := limits.CheckEdges(len(ruled) + len(found.Edges)); err != nil {
		return nil, err
	}
	if err := checkRules(ruled); err != nil {
		return nil, err
	}

	ignored := ignoresOf(v, cfg)
	edges := slices.Concat(ruled, usageEdges(v))
	for _, e := range found.Edges {
		if !ignored(e.User, e.Used) {
			edges = append(edges, e)
		} else if implicit, matters := e.Unenforced(); matters {
			edges = append(edges, implicit)
		}
	}

	edges, notes := breakCycles(merge(edges), ignored)
	o := &Order{Edges: edges, Graph: graph.Of[*view.Resource](edges)}
	o.Notes = slices.Concat(notes, o.openNotes(found.Notes, ignored))
	return o, nil
}

// breakCycles returns the edges that are ours to enforce, less the weakest of each cycle.
func breakCycles(edges []edge.Edge, ignored graph.Relation[*view.Resource]) ([]edge.Edge, []edge.Note) {
	contained := slice.Filter(edges, func(e edge.Edge) bool { return e.Contained })
	if len(contained) > 0 {
		edges = slices.DeleteFunc(edges, func(e edge.Edge) bool { return e.Contained })
		derived := slice.Filter(acrossContainers(contained, edges), func(e edge.Edge) bool { return !ignored(e.User, e.Used) })
		edges = merge(slices.Concat(edges, derived, awaitingContainers(contained)))
	}

	edges, dropped := graph.BreakCycles[*view.Resource](edges, stronger)
	notes := cycleNotes(edges, dropped)
	edges = slices.DeleteFunc(append(edges, contained...), func(e edge.Edge) bool { return e.Implicit })
	if len(contained) > 0 {
		// A rule may have a container go before its contents, which does no harm.
		edges, _ = graph.BreakCycles[*view.Resource](merge(edges), func(a, b edge.Edge) int { return cmp.Or(last(a.Contained, b.Contained), byEnds(a, b)) })
	}
	return edges, notes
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

// Contains reports whether a resource lies directly in a container.
func (o *Order) Contains(container, inner *view.Resource) bool {
	i, found := slices.BinarySearchFunc(o.Edges, edge.Edge{User: inner, Used: container}, byEnds)
	return found && o.Edges[i].Contained
}

// usageEdges returns what Usages say: those that the pipeline asks for, and
// those that are all that is left to say what a removed resource uses.
func usageEdges(v *view.View) []edge.Edge {
	var edges []edge.Edge
	for _, u := range v.Usages {
		switch {
		case u.By == nil || u.Of == nil || u.By == u.Of || u.By.Skipped || u.Of.Skipped:
		case !u.By.Composed || !u.Of.Composed || u.By.Barrier || u.Of.Barrier:
		case u.Wanted():
			edges = append(edges, edge.New(u.By, u.Of, &edge.Evidence{Source: edge.HandWritten, Detail: "the hand-written Usage " + u.Name}))
		case !u.By.Wanted() && !u.Retiring():
			edges = append(edges, edge.New(u.By, u.Of, &edge.Evidence{Source: edge.Remembered, Detail: "it did when it was removed"}))
		}
	}
	return edges
}

// merge leaves one edge for each pair, with its strongest evidence.
func merge(edges []edge.Edge) []edge.Edge {
	slices.SortFunc(edges, func(a, b edge.Edge) int {
		if order := byEnds(a, b); order != 0 {
			return order
		}
		return cmp.Or(last(a.Implicit, b.Implicit), rank(a)-rank(b), cmp.Compare(a.Detail, b.Detail), cmp.Compare(a.Group, b.Group))
	})
	merged := edges[:0]
	for _, e := range edges {
		if len(merged) == 0 || byEnds(merged[len(merged)-1], e) != 0 {
			merged = append(merged, e)
			continue
		}
		first := &merged[len(merged)-1]
		first.Naming, first.Bond = cmp.Or(first.Naming, e.Naming), max(first.Bond, e.Bond)
		first.Contained = (first.Contained || e.Contained) && first.Source != edge.HandWritten
	}
	return merged
}

func byEnds(a, b edge.Edge) int {
	return cmp.Or(a.User.Index()-b.User.Index(), a.Used.Index()-b.Used.Index())
}

// stronger puts bonds before rules. Only a hand-written Usage beats one, since it is there anyway.
func stronger(a, b edge.Edge) int {
	return cmp.Or(last(a.Source != edge.HandWritten, b.Source != edge.HandWritten), int(b.Bond-a.Bond), rank(a)-rank(b), byEnds(a, b))
}

// rank orders evidence, strongest first. For a removed user, the Usages that it
// had beat inference: the rule that overruled inference may have left with it.
func rank(e edge.Edge) int {
	if !e.User.Wanted() && e.Source > edge.Rule && e.Source != edge.Remembered {
		return int(edge.BuiltIn + e.Source)
	}
	return int(e.Source)
}

// cycleNotes reports the edges that a cycle cost. It is no news that a rule
// beats inference, or that anything beats a guess or a memory.
func cycleNotes(kept, dropped []edge.Edge) []edge.Note {
	if len(dropped) == 0 {
		return nil
	}
	reaches := func(keep func(edge.Edge) bool) graph.Relation[*view.Resource] {
		return graph.Of[*view.Resource](slice.Filter(kept, keep)).Reaches()
	}
	overruled := reaches(func(e edge.Edge) bool { return e.Source <= edge.Rule && !e.Implicit })
	bound := reaches(func(e edge.Edge) bool { return e.Bond != edge.Unbound })
	all := graph.Of[*view.Resource](kept)

	var notes []edge.Note
	for _, e := range dropped {
		isExpected := rank(e) >= int(edge.Remembered) || e.Source > edge.Rule && overruled(e.Used, e.User)
		if e.Implicit || isExpected && e.Bond == edge.Unbound {
			continue
		}
		if len(notes) == describedCycles {
			break
		}
		advice := "; choose the edge yourself with an ignore rule"
		if bound(e.Used, e.User) {
			advice = ", since a deletion would hang without the others; narrow the rule, or accept this with an ignore rule"
		}
		cycle := append([]*view.Resource{e.User}, all.Path(e.Used, e.User)...)
		notes = append(notes, edge.Note{
			Kind: edge.Cycle, Resource: e.User,
			Message: fmt.Sprintf("Cycle %s: its weakest edge is left out (%s)%s.", describePath(cycle), e, advice),
		})
	}
	return notes
}

// openNotes leaves out the ambiguities that a rule has settled: it says that the
// resource uses one of the candidates, or that it uses none.
func (o *Order) openNotes(notes []edge.Note, ignored graph.Relation[*view.Resource]) []edge.Note {
	return slices.DeleteFunc(slices.Clone(notes), func(n edge.Note) bool {
		open := false
		for _, c := range n.Candidates {
			i, found := slices.BinarySearchFunc(o.Edges, edge.Edge{User: n.Resource, Used: c}, byEnds)
			if found && o.Edges[i].Source <= edge.Rule {
				return true
			}
			open = open || !ignored(n.Resource, c) && !c.Skipped
		}
		return n.Kind == edge.Ambiguous && !open
	})
}

func describePath(path []*view.Resource) string {
	return text.Truncate(strings.Join(view.Names(path), " -> "), limits.MessageBytes/2)
}
