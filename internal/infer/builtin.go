package infer

import (
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// A fact says that a resource uses whatever lies at the end of a path.
type fact struct {
	why string
	// from limits who the fact is about. Without it, it is about any resource
	// but those that the path ends in or only passes through.
	from kinds
	path []hop
}

// kinds are written "service/Kind", the service being the first label of the
// API group, or just "Kind" for any group.
type kinds []string

func (ks kinds) has(r *view.Resource) bool {
	return slices.ContainsFunc(ks, func(k string) bool {
		prefix, ok := strings.CutSuffix(k, r.Ref.Kind)
		return ok && (prefix == "" || prefix[len(prefix)-1] == '/' && prefix[:len(prefix)-1] == catalog.Service(r.Ref.Group))
	})
}

// A hop follows edges to resources of some kinds.
type hop struct {
	to        kinds
	backwards bool
	skippable bool
	field     string
}

func uses(to ...string) hop   { return hop{to: to} }
func usedBy(to ...string) hop { return hop{to: to, backwards: true} }

// optional lets a path do without the hop.
func (h hop) optional() hop { h.skippable = true; return h }

// in follows only the edges that come from one field, or from its Ref or Selector.
func (h hop) in(field string) hop { h.field = "." + field; return h }

func (f fact) isAbout(r *view.Resource) bool {
	if f.from != nil {
		return f.from.has(r)
	}
	return !slices.ContainsFunc(f.path, func(h hop) bool { return (h.backwards || h.skippable) && h.to.has(r) })
}

// builtIn applies the facts to the edges found so far.
func (in *inference) builtIn() {
	var w *factWalker
	for _, f := range facts {
		if !slices.ContainsFunc(in.view.Resources, f.path[len(f.path)-1].to.has) {
			continue
		}
		if w == nil {
			w = newFactWalker(in.Edges)
		}
		clear(w.ends)
		for _, r := range in.view.Resources {
			if !f.isAbout(r) {
				continue
			}
			for _, end := range w.follow(r, f.path) {
				in.link(r, end, edge.BuiltIn, f.why)
			}
		}
	}
}

type factWalker struct {
	out, in map[*view.Resource][]edge.Edge
	// ends remembers where the rest of a path leads, since many users share it.
	ends map[pathRest][]*view.Resource
}

type pathRest struct {
	from *view.Resource
	hops int
}

func newFactWalker(edges []edge.Edge) *factWalker {
	w := &factWalker{out: map[*view.Resource][]edge.Edge{}, in: map[*view.Resource][]edge.Edge{}, ends: map[pathRest][]*view.Resource{}}
	for _, e := range edges {
		if e.Implicit {
			continue
		}
		w.out[e.User] = append(w.out[e.User], e)
		w.in[e.Used] = append(w.in[e.Used], e)
	}
	return w
}

func (w *factWalker) follow(from *view.Resource, path []hop) []*view.Resource {
	if len(path) == 0 {
		return []*view.Resource{from}
	}
	if ends, known := w.ends[pathRest{from, len(path)}]; known {
		return ends
	}

	h := path[0]
	next := w.step(from, h)
	if h.skippable {
		next = append(next, from)
	}
	var ends view.Set
	for _, r := range next {
		for _, end := range w.follow(r, path[1:]) {
			ends.Add(end)
		}
	}
	w.ends[pathRest{from, len(path)}] = ends.Members()
	return ends.Members()
}

func (w *factWalker) step(from *view.Resource, h hop) []*view.Resource {
	edges := w.out[from]
	if h.backwards {
		edges = w.in[from]
	}
	var next []*view.Resource
	for _, e := range edges {
		other := e.Used
		if h.backwards {
			other = e.User
		}
		if h.to.has(other) && strings.Contains(e.Detail, h.field) {
			next = append(next, other)
		}
	}
	return next
}
