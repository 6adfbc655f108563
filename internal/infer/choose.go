package infer

import (
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// A doubt is a pointer whose name does not single out one kind among those that
// it matches. It waits until the clear pointers have been followed.
type doubt struct {
	pointer
	buckets []bucket
	follow  func([]bucket)
}

// choose finds the kind that a pointer means, and calls follow with its bucket:
// with none if the target is outside, and with several if it cannot tell.
func (in *inference) choose(p pointer, buckets []bucket, follow func([]bucket)) {
	buckets = p.inScope(buckets)
	if named := in.named(p, buckets); len(named) == 1 {
		follow(named)
		return
	} else if len(named) > 1 {
		in.doubts = append(in.doubts, doubt{p, named, follow})
		return
	}

	// Only providers are known to name a reference after something other than its kind.
	buckets = slice.Filter(buckets, func(b bucket) bool {
		return p.user.Managed && b.members[0].Managed && in.fit(p, b.kind).Possible()
	})
	if len(buckets) == 0 || in.namesAnotherKind(p) {
		follow(nil)
		return
	}
	in.doubts = append(in.doubts, doubt{p, buckets, follow})
}

// inScope leaves out what a provider cannot resolve to: its cluster-scoped and its
// namespaced kinds each refer only to their own.
func (p pointer) inScope(buckets []bucket) []bucket {
	return slice.Filter(buckets, func(b bucket) bool {
		return !p.user.Managed || catalog.IsNamespacedGroup(b.kind.Group) == catalog.IsNamespacedGroup(p.user.Ref.Group)
	})
}

// named returns the buckets of the kinds that the field's name fits best, if it fits any.
func (in *inference) named(p pointer, buckets []bucket) []bucket {
	return in.bestFits(p, slice.Filter(buckets, func(b bucket) bool { return in.fit(p, b.kind).Named() }))
}

func (in *inference) bestFits(p pointer, buckets []bucket) []bucket {
	if len(buckets) < 2 {
		return buckets
	}
	best := in.fit(p, slices.MaxFunc(buckets, func(a, b bucket) int { return in.fit(p, a.kind).Compare(in.fit(p, b.kind)) }).kind)
	return slice.Filter(buckets, func(b bucket) bool { return in.fit(p, b.kind) == best })
}

// namesAnotherKind reports whether the field is named after a kind that is in
// the composite. Its target is then one of that kind outside.
func (in *inference) namesAnotherKind(p pointer) bool {
	for gk := range in.kinds {
		if gk != p.user.Ref.GroupKind && in.fit(p, gk).Exact() {
			return true
		}
	}
	return false
}

type claim struct {
	user *inventory.Resource
	kind object.GroupKind
}

// settleDoubts narrows each doubt down by what the other pointers have shown.
// Those that the first round settles count as evidence in the second.
func (in *inference) settleDoubts() {
	for _, last := range []bool{false, true} {
		if len(in.doubts) == 0 {
			return
		}
		known := in.knowledge()
		in.doubts = slice.Filter(in.doubts, func(d doubt) bool {
			buckets := in.narrow(d, known)
			if len(buckets) > 1 && !last {
				return true
			}
			d.follow(buckets)
			return false
		})
	}
}

// knowledge is what the edges so far say.
type knowledge struct {
	reaches graph.Relation[*inventory.Resource]
	claimed map[claim]bool
}

func (in *inference) knowledge() knowledge {
	edges := slices.Concat(in.likely, slice.Filter(in.Edges, func(e edge.Edge) bool { return e.Source == edge.Reference || e.Source == edge.Value }))
	// A cycle would hide all that lies behind it.
	acyclic, _ := graph.BreakCycles[*inventory.Resource](edges, edge.ByEnds)
	k := knowledge{reaches: graph.Of[*inventory.Resource](acyclic).Reaches(), claimed: map[claim]bool{}}
	for _, e := range edges {
		k.claimed[claim{e.User, e.Used.Ref.GroupKind}] = true
	}
	return k
}

func (in *inference) narrow(d doubt, known knowledge) []bucket {
	user := d.user.Holder
	// References do not run in circles, and two fields seldom mean one thing.
	buckets := slice.Filter(d.buckets, func(b bucket) bool {
		return slices.ContainsFunc(b.members, func(s *subject) bool { return !known.reaches(s.Holder, user) })
	})
	buckets = in.bestFits(d.pointer, slice.Prefer(buckets, func(b bucket) bool { return !known.claimed[claim{user, b.kind}] }))
	buckets = in.askSchema(d.pointer, buckets)

	// A TopicPolicy is about a Topic, and nothing is about a TopicPolicy.
	buckets = slice.Prefer(buckets, func(b bucket) bool { return !catalog.IsAttachment(b.kind.Kind) })
	buckets = slice.Prefer(buckets, func(b bucket) bool { return strings.Contains(d.user.Ref.Kind, b.kind.Kind) })
	// If one candidate uses another, an edge to the first orders the user before both.
	buckets = slice.Prefer(buckets, func(b bucket) bool {
		return !slices.ContainsFunc(buckets, func(above bucket) bool { return known.reaches(above.members[0].Holder, b.members[0].Holder) })
	})
	// When all else is equal, even a word such as target counts.
	return slice.Prefer(buckets, func(b bucket) bool { return d.catalogued().SharesWord(b.kind.Kind) })
}

// askSchema settles a tie by the field's description. A schema costs tens of
// kilobytes and one more call, so only a tie asks for it.
func (in *inference) askSchema(p pointer, tied []bucket) []bucket {
	if len(tied) < 2 || !in.inv.OffersSchemas() || p.user.Wrapped() {
		return tied
	}
	in.Schemas = append(in.Schemas, p.user.Ref)
	service, kind := catalog.DescribedTarget(in.inv.Schema(p.user.Ref), p.path())
	if kind == "" {
		return tied
	}
	return slice.Filter(tied, func(b bucket) bool { return b.kind.Kind == kind && catalog.Service(b.kind.Group) == service })
}
