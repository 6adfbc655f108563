package plan

import (
	"time"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/infer"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/order"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

type planner struct {
	Plan

	view   *view.View
	config *config.Config
	order  *order.Order
	now    time.Time

	// live is the graph of the observed Usages. The maps index all Usages.
	live          view.Graph
	usagesOf      map[*view.Resource][]*view.Usage
	usagesBetween map[ends][]*view.Usage

	// protected maps a resource to the reason for its protection.
	protected map[*view.Resource]string
	// evicted resources leave although earlier steps ask for them.
	evicted view.Set
	// withheld resources do not exist yet, and must wait.
	withheld view.Set
	// replacing has the names of the members of running replacements.
	replacing map[string]bool
	// going resources are leaving or terminating, and may still exist.
	going view.Set

	statedOrder  *view.Graph
	reselections []infer.Reselection

	graph view.Graph
	// memory are the Usages that keep the order for what is going.
	memory map[*view.Usage]bool
	links  []*Link
	// dropped are the Usages that go in this call, by target.
	dropped map[*view.Resource][]*view.Usage
	// refused resources are held because Crossplane's own delete was refused.
	refused view.Set
	// released resources may go now. A marker is to remember those in departing.
	released, departing view.Set
}

type ends struct{ by, of *view.Resource }

// Make decides what to do. Each step reads only what those before it wrote.
func Make(v *view.View, cfg *config.Config, found *infer.Findings, o *order.Order, now time.Time) *Plan {
	p := newPlanner(v, cfg, o, now)
	p.Schemas, p.reselections = found.Schemas, found.Reselections
	p.takeOver()

	// Which resources stay?
	p.protect()
	p.cascade()
	p.replace()
	p.waitForReady()
	p.waitForRivals(found.Contests)
	p.watchDepartures()

	// Which Usages does that take?
	p.selectEdges()
	p.remember()
	p.link()
	p.retire(p.deferCycles())
	p.writeLinks()

	// What cannot go yet?
	p.hold()
	p.listDepartures()
	p.guardReplay()
	p.keepNestedComposites()

	p.reportStuck()
	p.reportGaps()
	return &p.Plan
}

func newPlanner(v *view.View, cfg *config.Config, o *order.Order, now time.Time) *planner {
	p := &planner{
		Plan: Plan{Mode: cfg.Mode, UsageGroup: view.LegacyGroup},
		view: v, config: cfg, order: o, now: now,
		usagesOf:      make(map[*view.Resource][]*view.Usage, len(v.Usages)),
		usagesBetween: make(map[ends][]*view.Usage, len(v.Usages)),
		protected:     map[*view.Resource]string{},
		replacing:     map[string]bool{},
		memory:        map[*view.Usage]bool{},
		dropped:       map[*view.Resource][]*view.Usage{},
	}
	if cfg.UsageAPI == v1beta1.UsageAPIProtection || cfg.UsageAPI == v1beta1.UsageAPIAuto && v.IsV2() {
		p.UsageGroup = view.ProtectionGroup
	}
	for _, u := range v.Usages {
		if u.Of != nil {
			p.usagesOf[u.Of] = append(p.usagesOf[u.Of], u)
			p.usagesBetween[ends{u.By, u.Of}] = append(p.usagesBetween[ends{u.By, u.Of}], u)
		}
		if u.Exists() && orders(u) {
			p.live.Add(u.By, u.Of)
		}
	}
	return p
}

// orders reports whether a Usage is an edge.
func orders(u *view.Usage) bool { return u.By != nil && u.Of != nil }

func (p *planner) enforcing() bool { return p.Mode == v1beta1.ModeEnforce }

// leaves reports whether a composed resource is to be deleted, or to stay away.
func (p *planner) leaves(r *view.Resource) bool {
	return r.Composed && !r.Barrier && (!r.Wanted() || p.evicted.Has(r))
}

// enforced reports whether a resource is to be kept from deletion while it is
// used. Report mode starts no hold, but it does not end one in a deletion.
func (p *planner) enforced(r *view.Resource) bool {
	return p.enforcing() || p.leaves(r) && r.Observed.Annotation(names.Held) == "true"
}

// withhold puts off the creation of a resource. It never touches one that exists.
func (p *planner) withhold(r *view.Resource) bool {
	if r.Exists() || r.Displaces || p.leaves(r) || p.withheld.Has(r) {
		return false
	}
	p.withheld.Add(r)
	p.Omitted = append(p.Omitted, r)
	p.Incomplete = true
	return true
}

// callAgainBy asks for another call no later than a deadline.
func (p *planner) callAgainBy(deadline time.Time) {
	wait := max(deadline.Sub(p.now).Round(time.Second), time.Second)
	if p.CallAgainIn == 0 || wait < p.CallAgainIn {
		p.CallAgainIn = wait
	}
}

// poll asks for another call soon, while a step of our own is under way. A watch
// event usually comes first, but Crossplane drops those when its circuit breaker
// is open, and older versions do not watch required resources.
func (p *planner) poll() { p.callAgainBy(p.now.Add(5 * time.Second)) }

// reportGaps says what the order cannot cover.
func (p *planner) reportGaps() {
	for _, undecided := range p.config.Undecided {
		p.say(Incomplete, "%s", p.view.Redact(undecided))
	}
	for _, note := range p.order.Notes {
		if p.leaves(note.Resource) || p.withheld.Has(note.Resource) {
			continue
		}
		p.say(Incomplete, "%s", note.Message)
		if note.Kind == edge.Ambiguous {
			p.Ambiguities++
		}
	}
	for _, r := range p.view.Renamed {
		if p.view.HasKey(r.Name) || !r.Exists() {
			p.say(Held, "%s stays under the key %s, because another object is in the way. Give resources keys that do not shift, such as their names.", r.Name, r.Key)
			continue
		}
		p.say(Held, "%s stays under its old key %s: Crossplane would delete it otherwise. To finish the rename, annotate %s with %s=%s.",
			r.Name, r.Key, r.Ref.Display(), names.ResourceName, r.Name)
	}
	var contents view.Set
	for _, e := range slice.Filter(p.Edges, func(e edge.Edge) bool { return e.Contained }) {
		contents.Add(e.User)
	}
	if len(contents.Members()) > 0 {
		p.say(Ordered, "Not waited for by their container, which takes them along: %s.", list(contents.Members()))
	}
	opaque := slice.Filter(p.view.Resources, func(r *view.Resource) bool {
		return !p.graph.Has(r) && !p.leaves(r) && !r.Skipped && r.IsComposite()
	})
	if len(opaque) > 0 {
		p.say(Ordered, "Nested composites with no edge: %s. Inference cannot see inside them; add a rule if their order matters.", list(opaque))
	}
}

func list(resources []*view.Resource) string { return text.List(view.Names(resources)) }
