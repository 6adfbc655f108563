package plan

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// link compresses the logical graph into the Usages that it takes.
func (p *planner) link() {
	var beyondAPI []string
	edges := slice.Filter(p.Edges, func(e edge.Edge) bool {
		if e.Contained || !p.enforced(e.Used) || p.withheld.Has(e.User) || p.withheld.Has(e.Used) || p.isDying(e.Used) {
			return false
		}
		if e.Source != edge.HandWritten && (!p.reachableByAPI(e.User) || !p.reachableByAPI(e.Used)) {
			beyondAPI = append(beyondAPI, e.User.Name+" uses "+e.Used.Name)
			return false
		}
		return true
	})
	if len(beyondAPI) > 0 {
		p.sayBeyondAPI(text.List(beyondAPI))
	}

	for _, e := range p.throughBarriers(p.unremembered(reduce(edges))) {
		p.addLink(&Link{By: e.User, Of: e.Used, Reason: e.String(), handWritten: e.Source == edge.HandWritten})
	}
	p.linkProtections()
}

func (p *planner) reachableByAPI(r *view.Resource) bool {
	return p.UsageGroup == view.ProtectionGroup || r.Ref.Namespace == ""
}

func (p *planner) sayBeyondAPI(what string) {
	p.say(Incomplete, "Not enforced, because the legacy Usage API cannot reach namespaced objects: %s. Use Crossplane v2 with usageAPI Auto or Protection.", what)
}

// reduce leaves out the edges that a chain implies. A chain protects only if its
// middle exists, but a user that does not exist yet has nothing to lose.
func reduce(edges []edge.Edge) []edge.Edge {
	g := graph.Of[*view.Resource](edges)
	solid := g.Implied(func(r *view.Resource) bool { return r.Exists() && !r.Observed.Terminating() })
	var hollow graph.Relation[*view.Resource]
	if slices.ContainsFunc(edges, func(e edge.Edge) bool { return !e.User.Exists() }) {
		hollow = g.Implied(func(*view.Resource) bool { return true })
	}
	return slice.Filter(edges, func(e edge.Edge) bool {
		return !solid(e.Ends()) && (e.User.Exists() || !hollow(e.Ends()))
	})
}

// unremembered leaves out the edges of a removal that remembered Usages already
// enforce: it is no time to write new ones.
func (p *planner) unremembered(edges []edge.Edge) []edge.Edge {
	if len(p.memory) == 0 {
		return edges
	}
	remembered := graph.Of[*view.Resource](slice.Filter(p.view.Usages, func(u *view.Usage) bool { return p.memory[u] })).Reaches()
	return slice.Filter(edges, func(e edge.Edge) bool {
		passing := p.leaves(e.User) || p.leaves(e.Used) && !p.insists(e)
		return !passing || !remembered(e.Ends())
	})
}

func (p *planner) addLink(l *Link) {
	if l.By == nil && !p.reachableByAPI(l.Of) {
		p.sayBeyondAPI("the protection of " + l.Of.Name)
		return
	}
	for _, u := range p.usagesBetween[ends{l.By, l.Of}] {
		switch {
		case l.Live != nil:
		case l.handWritten && u.Wanted():
			l.Live = u
		case l.handWritten || !u.Ours() || u.Ref.Group != p.UsageGroup:
		case u.Observed.Terminating() && !u.InForce():
			l.Supersedes = u
		default:
			l.Live = u
		}
	}
	if l.awaitsEnd = !l.handWritten && p.lacksEnd(l); l.awaitsEnd {
		l.Live = nil
	}
	l.Replay = p.config.Replay && replays(l)
	p.links = append(p.links, l)
}

// lacksEnd reports whether a composed end has not been seen. Its kind may not be
// served, or its name may be another composite's, and a Usage would wait for it
// for ever. An end that is being created again gets one pass to come back.
func (p *planner) lacksEnd(l *Link) bool {
	unseen := func(r *view.Resource, uid string) bool {
		return r != nil && r.Composed && !r.Exists() && (l.Live == nil || l.Live.Observed.Annotation(uid) == "")
	}
	return p.view.IsLive() && (unseen(l.By, names.UserUID) || unseen(l.Of, names.UsedUID))
}

// replays reports whether a refused delete of the target may be repeated once the
// Usage goes. That is safe only if the target is ours, so that we can clear a
// stale attempt, and if the Usage goes with the composite.
func replays(l *Link) bool {
	if l.By == nil || !l.Of.Composed && !l.Of.Barrier || l.Of.Observed.Terminating() || l.Of.Observed.DeletionAttempted() {
		return false
	}
	// A target that is still not observed may be someone else's object.
	return l.Live == nil || l.Of.Exists() && !l.Live.Observed.Terminating()
}

// writeLinks passes on the links that can be written, and reports on the rest.
func (p *planner) writeLinks() {
	namespaces := p.composedNamespaces()
	var pending, outside []string
	for _, l := range p.links {
		switch {
		case l.handWritten:
		case l.Live != nil || l.canBeCreated(namespaces):
			p.Links = append(p.Links, l)
		default:
			p.Unwritten = true
		}

		if l.InForce() {
			continue
		}
		if !slices.ContainsFunc(l.resources(), func(r *view.Resource) bool { return !present(r) }) {
			p.poll()
		}
		switch {
		case l.isExternal() && l.Live != nil:
			outside = append(outside, l.Of.Name)
		case l.By == nil:
			pending = append(pending, "the protection of "+l.Of.Name)
		default:
			pending = append(pending, l.By.Name+" uses "+l.Of.Name)
		}
	}

	if len(pending) > 0 {
		p.say(Pending, "Not in force yet: %s.", text.List(pending))
	}
	if len(outside) > 0 {
		slices.Sort(outside)
		p.say(Pending, "Usages of outside objects are not Ready: %s. If this lasts, the object does not exist, or Crossplane's ClusterRole for Namespaces "+
			"is probably missing (see example/external/rbac.yaml). Only granting it releases such a Usage.", text.List(slices.Compact(outside)))
	}
}

func (l *Link) isExternal() bool { return l.By != nil && !l.Of.Composed && !l.Of.Barrier }

func (l *Link) resources() []*view.Resource {
	if l.By == nil {
		return []*view.Resource{l.Of}
	}
	return []*view.Resource{l.By, l.Of}
}

// Namespace returns where the link's Usage lives: with its user if that has a
// namespace, else with its target.
func (l *Link) Namespace() string {
	if l.By != nil && l.By.Ref.Namespace != "" {
		return l.By.Ref.Namespace
	}
	return l.Of.Ref.Namespace
}

// canBeCreated needs both names, and a Namespace that exists: a failed apply
// would stop the whole composite.
func (l *Link) canBeCreated(namespaces map[string]bool) bool {
	namespaceExists, composed := namespaces[l.Namespace()]
	for _, end := range l.resources() {
		if end.Ref.Name == "" || end.Ref.Kind == "" {
			return false
		}
		namespaceExists = namespaceExists || end.Exists() && end.Ref.Namespace == l.Namespace()
	}
	return !l.deferred && !l.awaitsEnd && !l.Of.Observed.Terminating() && (namespaceExists || !composed)
}

// composedNamespaces maps those that the composite creates to whether they are known to exist.
func (p *planner) composedNamespaces() map[string]bool {
	namespaces := map[string]bool{}
	for _, r := range p.view.Resources {
		if wrapped := r.Body().Wrapped().Ref(); wrapped.GroupKind == object.Namespace && wrapped.Name != "" {
			namespaces[wrapped.Name] = r.Observed.Ready()
		}
		if r.Ref.GroupKind == object.Namespace && r.Ref.Name != "" {
			namespaces[r.Ref.Name] = r.Exists() && !r.Observed.Terminating()
		}
	}
	return namespaces
}
