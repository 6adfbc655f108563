// Package infer finds which resource uses which, from what their manifests
// already say. Each kind of evidence has a file of its own. A wrong edge is
// worse than a missing one, so ambiguous evidence gives a note and no edge.
package infer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/limits"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// Findings are what inference found. Edges may repeat and may form cycles.
type Findings struct {
	Edges []edge.Edge
	Notes []edge.Note
	// Dangling are references that match nothing. In a composite that is normal.
	Dangling []Dangling
	// Contests are selectors that could bind to a resource that is leaving.
	Contests []Contest
	// Schemas are the kinds whose schema would settle a tie.
	Schemas []object.Ref
}

// A Dangling reference matches nothing that is known.
type Dangling struct {
	Resource *view.Resource
	Field    string
	// Name is empty for a selector.
	Name string
	// Fits reports whether the field could point at a kind.
	Fits func(object.GroupKind) bool
}

// A Contest is a selector of a resource that does not exist yet, which matches
// one that is leaving. A selector binds once, for good.
type Contest struct {
	Newcomer, Leaving *view.Resource
	Field             string
}

type inference struct {
	Findings
	*index

	view   *view.View
	config *config.Config
	fits   map[fitQuestion]fit
	doubts []doubt
	// likely edges are too weak to emit, but help to settle doubts.
	likely []edge.Edge
}

// Find gathers all the evidence that the configuration allows.
func Find(v *view.View, cfg *config.Config) *Findings {
	in := &inference{index: newIndex(v), view: v, config: cfg, fits: map[fitQuestion]fit{}}

	var finders []func(*subject)
	for _, f := range []struct {
		on   bool
		find func(*subject)
	}{
		{cfg.Infers(v1beta1.InferReferences), in.references},
		{cfg.Infers(v1beta1.InferCredentials), in.credentials},
		{cfg.Infers(v1beta1.InferKubernetes), in.kubernetes},
		{cfg.Infers(v1beta1.InferValues), in.sqlValues},
		{cfg.Infers(v1beta1.InferValues), in.values},
		{len(cfg.External) > 0, in.external},
	} {
		if f.on {
			finders = append(finders, f.find)
		}
	}
	for _, s := range in.subjects {
		if s.holder.Skipped {
			continue
		}
		for _, find := range finders {
			find(s)
		}
	}
	in.settleDoubts()
	if cfg.Infers(v1beta1.InferBuiltIn) {
		in.builtIn()
	}

	in.sort()
	return &in.Findings
}

// sort takes the order of maps, in which fields are visited, out of the findings.
func (f *Findings) sort() {
	slices.SortFunc(f.Notes, func(a, b edge.Note) int { return cmp.Compare(a.Message, b.Message) })
	slices.SortFunc(f.Dangling, func(a, b Dangling) int {
		return cmp.Or(a.Resource.Index()-b.Resource.Index(), cmp.Compare(a.Field, b.Field), cmp.Compare(a.Name, b.Name))
	})
	slices.SortFunc(f.Contests, func(a, b Contest) int {
		return cmp.Or(a.Newcomer.Index()-b.Newcomer.Index(), a.Leaving.Index()-b.Leaving.Index(), cmp.Compare(a.Field, b.Field))
	})
}

func (in *inference) link(user, used *view.Resource, source edge.Source, detail string) {
	// One edge past the limit is enough for the caller to see it and fail.
	if user != used && !used.Skipped && len(in.Edges) <= limits.Edges {
		in.Edges = append(in.Edges, edge.New(user, used, &edge.Evidence{Source: source, Detail: detail}))
	}
}

func (in *inference) linkAll(user *subject, used []*subject, source edge.Source, field string) {
	for _, target := range used {
		in.link(user.holder, target.holder, source, field)
	}
}

// linkOne links a field that points at one thing, if there is only one candidate.
func (in *inference) linkOne(user *subject, candidates []*subject, source edge.Source, field string) {
	if len(candidates) > 1 {
		in.ambiguous(user, field, candidates)
		return
	}
	in.linkAll(user, candidates, source, field)
}

func (in *inference) ambiguous(user *subject, field string, candidates []*subject) {
	holders := make([]*view.Resource, len(candidates))
	for i, c := range candidates {
		holders[i] = c.holder
	}
	in.Notes = append(in.Notes, edge.Note{
		Kind: edge.Ambiguous, Resource: user.holder, Field: field, Candidates: holders,
		Message: fmt.Sprintf("%s: %s is ambiguous between %s, so it gives no edge; say which with a uses rule.",
			user.holder.Name, field, text.List(view.Names(holders))),
	})
}
