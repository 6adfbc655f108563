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
	inferred := slices.DeleteFunc(slices.Clone(found.Edges), func(e edge.Edge) bool { return ignored(e.User, e.Used) })
	edges, dropped := graph.BreakCycles[*view.Resource](merge(slices.Concat(ruled, inferred, usageEdges(v))), stronger)

	o := &Order{Edges: edges, Graph: graph.Of[*view.Resource](edges)}
	o.Notes = slices.Concat(o.cycleNotes(dropped), o.openNotes(found.Notes, ignored))
	return o, nil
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
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Detail, b.Detail), cmp.Compare(a.Group, b.Group))
	})
	merged := edges[:0]
	for _, e := range edges {
		if last := len(merged) - 1; last >= 0 && byEnds(merged[last], e) == 0 {
			merged[last].Naming = cmp.Or(merged[last].Naming, e.Naming)
			continue
		}
		merged = append(merged, e)
	}
	return merged
}

func byEnds(a, b edge.Edge) int {
	return cmp.Or(a.User.Index()-b.User.Index(), a.Used.Index()-b.Used.Index())
}

func stronger(a, b edge.Edge) int { return cmp.Or(rank(a)-rank(b), byEnds(a, b)) }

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
func (o *Order) cycleNotes(dropped []edge.Edge) []edge.Note {
	if len(dropped) == 0 {
		return nil
	}
	overruled := graph.Of[*view.Resource](slices.DeleteFunc(slices.Clone(o.Edges), func(e edge.Edge) bool { return e.Source > edge.Rule })).Reaches()

	var notes []edge.Note
	for _, e := range dropped {
		if rank(e) >= int(edge.Remembered) || e.Source > edge.Rule && overruled(e.Used, e.User) {
			continue
		}
		if len(notes) == describedCycles {
			break
		}
		cycle := append([]*view.Resource{e.User}, o.Graph.Path(e.Used, e.User)...)
		notes = append(notes, edge.Note{
			Kind: edge.Cycle, Resource: e.User,
			Message: fmt.Sprintf("Cycle %s: its weakest edge is left out (%s); choose the edge yourself with an ignore rule.", describePath(cycle), e),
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
