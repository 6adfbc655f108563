// Package infer finds which resource uses which, from what their manifests
// already say. Each kind of evidence has a file of its own. A wrong edge is
// worse than a missing one, so ambiguous evidence gives a note and no edge.
package infer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/catalog"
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
	// Reselections are the labels by which removed resources keep a selector bound.
	Reselections []Reselection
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

// A Reselection is a removed resource that a selector with the policy Always
// matches by some labels. While it has them, the selector may never move on.
type Reselection struct {
	Leaving *view.Resource
	Labels  []string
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

// Find gathers all the evidence that the configuration allows. What it does not
// allow may still be a bond, which no rule must run against.
func Find(v *view.View, cfg *config.Config) *Findings {
	in := &inference{index: newIndex(v), view: v, config: cfg, fits: map[fitQuestion]fit{}}
	for _, s := range in.subjects {
		if s.holder.Skipped {
			continue
		}
		in.examine(s)
		in.external(s)
		if old := lastApplied(s); old != nil {
			in.examine(old)
		}
	}
	in.settleDoubts()
	in.keepAllowed()
	if cfg.Infers(v1beta1.InferBuiltIn) {
		in.builtIn()
	}

	in.sort()
	return &in.Findings
}

func (in *inference) examine(s *subject) {
	in.references(s)
	in.credentials(s)
	in.kubernetes(s)
	in.sqlValues(s)
	in.values(s)
}

var switches = map[edge.Source]v1beta1.Inference{
	edge.Reference: v1beta1.InferReferences, edge.Credentials: v1beta1.InferCredentials,
	edge.Kubernetes: v1beta1.InferKubernetes, edge.Value: v1beta1.InferValues,
}

func (in *inference) allows(source edge.Source) bool {
	if source == edge.Live {
		return in.allows(edge.Reference)
	}
	inference, hasSwitch := switches[source]
	return !hasSwitch || in.config.Infers(inference)
}

func (in *inference) keepAllowed() {
	in.Notes = slices.DeleteFunc(in.Notes, func(n edge.Note) bool { return !in.allows(n.Source) })
	if !in.allows(edge.Reference) {
		in.Dangling, in.Contests, in.Reselections, in.Schemas = nil, nil, nil, nil
	}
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

func (in *inference) add(e edge.Edge) {
	// One edge past the limit is enough for the caller to see it and fail.
	if e.User != e.Used && !e.Used.Skipped && len(in.Edges) <= limits.Edges {
		in.Edges = append(in.Edges, e)
	}
}

func (in *inference) link(user, used *view.Resource, source edge.Source, detail string) {
	in.add(edge.New(user, used, &edge.Evidence{Source: source, Detail: detail}))
}

func (in *inference) linkAll(user *subject, used []*subject, source edge.Source, field string) {
	evidence := &edge.Evidence{Source: source, Detail: field}
	if user.edit.Exists() {
		evidence.Source = edge.Live
	}
	for _, target := range used {
		e := edge.New(user.holder, target.holder, evidence)
		e.Bond, e.Contained = bondOf(user, target, source), catalog.Contains(target.ref.GroupKind, user.ref.GroupKind)
		if in.allows(source) {
			in.add(e)
		} else if implicit, matters := e.Unenforced(); matters {
			in.add(implicit)
		}
	}
}

func bondOf(user, used *subject, source edge.Source) edge.Bond {
	livesIn := used.ref.GroupKind == object.Namespace && used.ref.Name == user.ref.Namespace
	switch {
	case source == edge.Credentials && isProviderConfig(used.ref.Kind) && used.ref.Name == providerConfigOf(user).Name:
		return edge.Finalizer
	case source == edge.Kubernetes && (livesIn || used.defines() == user.ref.GroupKind):
		return edge.Scope
	case source == edge.Credentials && isProviderConfig(user.ref.Kind) && !user.edit.Exists():
		return edge.Login
	}
	return edge.Unbound
}

// linkOne links a field that points at one thing, if there is only one candidate.
func (in *inference) linkOne(user *subject, candidates []*subject, source edge.Source, field string) {
	switch {
	case len(candidates) == 1:
		in.linkAll(user, candidates, source, field)
	case len(candidates) > 1 && source != edge.Live && !user.edit.Exists():
		in.ambiguous(user, candidates, source, field)
	}
}

func (in *inference) ambiguous(user *subject, candidates []*subject, source edge.Source, field string) {
	holders := make([]*view.Resource, len(candidates))
	for i, c := range candidates {
		holders[i] = c.holder
	}
	in.Notes = append(in.Notes, edge.Note{
		Kind: edge.Ambiguous, Source: source, Resource: user.holder, Field: field, Candidates: holders,
		Message: fmt.Sprintf("%s: %s is ambiguous between %s, so it gives no edge; say which with a uses rule.",
			user.holder.Name, field, text.List(view.Names(holders))),
	})
}
