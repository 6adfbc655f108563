// Package view is a typed reading of one request: the composite, its resources
// and its Usages. It decides nothing.
package view

import (
	"cmp"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// A Graph has resources for nodes.
type Graph = graph.Graph[*Resource]

// A Set is a set of resources.
type Set = graph.Set[*Resource]

// A View is one composite, as a request shows it.
type View struct {
	Composite *Resource
	// Resources are all that is desired or observed, less Usages and our own
	// objects, sorted by name.
	Resources []*Resource
	// Usages are ours and hand-written ones, sorted by key.
	Usages []*Usage
	// Barriers are those of ours that exist.
	Barriers []*Resource
	// Replacements are the markers of replacements, running and finished.
	Replacements []*Replacement
	// Departures are removed resources that a marker says to watch.
	Departures []*Resource
	// Renamed is what the pipeline asks for under a new key, Usages included.
	Renamed []*Resource

	// Restore is set while a marker awaits the parts of a restored composite.
	Restore *Restore
	// ReportOnly forgoes each lookup that could fail the pipeline.
	ReportOnly bool

	req     *fnv1.RunFunctionRequest
	all     []*Resource
	byID    map[object.ID]*Resource
	byName  map[string][]*Resource
	secrets []string
	// observed has the ID of each observed object, and its kind at its version.
	observed map[object.Ref]bool
}

// An Option adjusts each composed resource as it is read.
type Option func(*Resource)

// Read reads a request, in place. It fails only on a marker that it cannot
// understand: to go on would be to forget what the marker records.
func Read(req *fnv1.RunFunctionRequest, opts ...Option) (*View, error) {
	size := len(req.GetObserved().GetResources())
	v := &View{req: req, byID: make(map[object.ID]*Resource, size), byName: make(map[string][]*Resource, size), observed: make(map[object.Ref]bool, size)}

	xr := object.From(req.GetObserved().GetComposite().GetResource())
	v.Composite = v.add(&Resource{Name: "the composite", Ref: xr.Ref(), Observed: xr})

	var usages, markers []*Resource
	for _, r := range v.composed() {
		for _, adjust := range opts {
			adjust(r)
		}
		if live := r.Address(); r.Exists() {
			v.observed[object.Ref{ID: live.ID}], v.observed[kindOf(live)] = true, true
		}
		switch role := r.Observed.Annotation(names.Role); {
		case IsUsage(r.Ref.GroupKind):
			usages = append(usages, r)
		case r.Wanted() || role == "":
			v.Resources = append(v.Resources, v.add(r))
			for _, name := range r.Aliases() {
				v.byName[name] = append(v.byName[name], r)
			}
		case role == names.RoleBarrier:
			r.Barrier = true
			v.Barriers = append(v.Barriers, v.add(r))
		default:
			markers = append(markers, r)
		}
	}
	v.readUsages(usages)
	return v, v.readMarkers(markers)
}

// composed pairs desired with observed resources.
func (v *View) composed() []*Resource {
	desired, observed := v.req.GetDesired().GetResources(), v.req.GetObserved().GetResources()
	bodies := func(resources map[string]*fnv1.Resource) map[string]object.Object {
		objects := make(map[string]object.Object, len(resources))
		for key, r := range resources {
			objects[key] = object.From(r.GetResource())
		}
		return objects
	}

	var resources []*Resource
	unwanted := bodies(observed)
	for name, key := range matchKeys(v.Composite.Observed, bodies(desired), unwanted) {
		r := v.pair(key, desired[name], observed[key])
		r.Name = name
		resources = append(resources, r)
		delete(unwanted, key)
	}
	for key, o := range unwanted {
		if o.Exists() {
			resources = append(resources, v.pair(key, nil, observed[key]))
		}
	}
	slices.SortFunc(resources, func(a, b *Resource) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Key, b.Key))
	})
	v.Renamed = slice.Filter(resources, func(r *Resource) bool { return r.Name != r.Key })
	return resources
}

// pair works out a resource's identity the way that Crossplane does.
func (v *View) pair(key string, desired, observed *fnv1.Resource) *Resource {
	r := &Resource{
		Name: key, Key: key, Composed: true,
		Desired: object.From(desired.GetResource()), Observed: object.From(observed.GetResource()),
		wanted: desired != nil, readiness: desired.GetReady(),
	}

	live := r.Observed.Ref()
	r.Ref = live
	if r.Desired.Exists() {
		r.Ref = r.Desired.Ref()
	}
	if live.Name != "" {
		r.Ref.Namespace, r.Ref.Name = live.Namespace, live.Name
	}
	if r.Exists() && live.GroupKind != r.Ref.GroupKind {
		r.Observed, r.Displaces = object.Object{}, true
	}
	if namespace := v.Composite.Ref.Namespace; namespace != "" {
		r.Ref.Namespace = namespace
	}

	r.Skipped = skips(r.Desired) || skips(r.Observed)
	return r
}

func (v *View) add(r *Resource) *Resource {
	r.index = len(v.all)
	v.all = append(v.all, r)
	if known := v.byID[r.Ref.ID]; r.Ref.Name != "" && (known == nil || r.Exists() && !known.Exists()) {
		v.byID[r.Ref.ID] = r
	}
	return r
}

// All returns every resource that is known, composed or not.
func (v *View) All() []*Resource { return v.all }

// Observes reports whether an object is in observed state.
func (v *View) Observes(id object.ID) bool { return v.observed[object.Ref{ID: id}] }

// HasKey reports whether an object is observed under a key.
func (v *View) HasKey(key string) bool { return v.req.GetObserved().GetResources()[key] != nil }

// Named returns the resources that answer to a name: in a request, at most
// one that is wanted.
func (v *View) Named(name string) []*Resource { return v.byName[name] }

// Resolve returns the resource with an identity. If the composite has none, it
// stands for an object outside, and is the same one each time.
func (v *View) Resolve(ref object.Ref) *Resource {
	if r := v.byID[ref.ID]; r != nil {
		return r
	}
	return v.add(&Resource{Name: ref.Display(), Ref: ref})
}

// IsV2 reports whether the request proves that Crossplane v2 sent it.
func (v *View) IsV2() bool {
	return len(v.req.GetMeta().GetCapabilities()) > 0 ||
		v.Composite.Ref.Namespace != "" ||
		v.Composite.Observed.Get("spec", "crossplane").Exists()
}
