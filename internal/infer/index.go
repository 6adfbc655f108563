package infer

import (
	"cmp"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// A subject is an object that can use or be used: a composed resource, or the
// manifest that a provider-kubernetes Object wraps. Edges join their holders.
type subject struct {
	holder     *view.Resource
	ref        object.Ref
	body, live object.Object
	managed    bool
	// reads are the Secrets that the spec refers to.
	reads []mention
	// A manifest has the Object that wraps it, and a path that leads to it from there.
	wrapper *subject
	path    string
	cluster cluster
	// edit is set on a subject that stands for what was last applied. It is what is desired now.
	edit object.Object
}

func (s *subject) wrapped() bool { return s.wrapper != nil }

// is reports whether two subjects are one object, in whatever version.
func (s *subject) is(other *subject) bool {
	return s.holder == other.holder && s.wrapper == other.wrapper
}

// spec returns a field of the spec, as desired or else as observed.
func (s *subject) spec(path ...string) object.Value {
	if v := s.body.Get("spec", path...); v.Exists() {
		return v
	}
	return s.live.Get("spec", path...)
}

// providerConfig names the account, server or cluster that the holder talks to.
func (s *subject) providerConfig() string {
	return cmp.Or(s.holder.Spec("providerConfigRef", "name").Text(), "default")
}

// An index finds subjects without a scan, which keeps inference linear.
type index struct {
	subjects []*subject
	byName   map[string][]*subject
	kinds    map[object.GroupKind]bool
	// secretWriters are keyed by the Secret that they write.
	secretWriters map[object.ID][]*subject
	definitions   map[object.GroupKind][]*subject
	// departing have left observed state, but a selector can still find them.
	departing []*subject

	// These are built on first use.
	selections  map[selector][]bucket
	byLabel     map[label][]*subject
	identifiers map[string][]*subject
	byValueName map[string][]*subject
}

func newIndex(v *view.View) *index {
	ix := &index{
		byName:        make(map[string][]*subject, len(v.Resources)),
		kinds:         map[object.GroupKind]bool{},
		secretWriters: map[object.ID][]*subject{},
		definitions:   map[object.GroupKind][]*subject{},
		selections:    map[selector][]bucket{},
	}
	for _, r := range v.Resources {
		outer := &subject{holder: r, ref: r.Ref, body: r.Body(), live: r.Observed}
		ix.add(outer)
		if manifest := r.Body().Wrapped(); manifest.Exists() {
			ref := manifest.Ref()
			// provider-kubernetes names a nameless manifest after its Object.
			ref.Name = cmp.Or(ref.Name, r.Ref.Name)
			ix.add(&subject{
				holder: r, ref: ref, body: manifest, live: r.Observed.Get("status", "atProvider", "manifest").Object(),
				wrapper: outer, path: "spec.forProvider.manifest.",
			})
		}
	}
	ix.placeManifests()
	for _, r := range v.All() {
		if live, lingers := v.Lingering(r); lingers && live.Exists() && !r.Composed {
			ix.departing = append(ix.departing, &subject{holder: r, ref: r.Ref, live: live, managed: live.IsManaged()})
		}
	}
	return ix
}

func (ix *index) add(s *subject) {
	isSQL := isProviderSQL(s.ref.GroupKind) && !isProviderConfig(s.ref.Kind)
	s.managed = (s.body.IsManaged() || s.live.IsManaged() || isSQL) && !s.live.IsComposite()
	s.reads = secretReferences(s)
	ix.subjects = append(ix.subjects, s)
	ix.kinds[s.ref.GroupKind] = true
	if s.ref.Name != "" {
		ix.byName[s.ref.Name] = append(ix.byName[s.ref.Name], s)
	}
	if secret, _ := writtenSecret(s); secret.Name != "" {
		ix.secretWriters[secret] = append(ix.secretWriters[secret], s)
	}
	if gk := s.defines(); gk.Kind != "" {
		ix.definitions[gk] = append(ix.definitions[gk], s)
	}
}

// defines returns the kind that a CustomResourceDefinition is for.
func (s *subject) defines() object.GroupKind {
	if s.ref.GroupKind != object.CustomResourceDefinition {
		return object.GroupKind{}
	}
	return object.GroupKind{Group: s.spec("group").Text(), Kind: s.spec("names", "kind").Text()}
}

// find returns the subjects with an exact identity that a user can reach.
func (ix *index) find(user *subject, id object.ID) []*subject {
	return slice.Filter(ix.byName[id.Name], func(s *subject) bool {
		return s.ref.GroupKind == id.GroupKind && (s.ref.Namespace == id.Namespace || clusterScoped(id.GroupKind)) && sameCluster(user, s)
	})
}

// clusterScoped kinds may seem to have a namespace: render gives one to all.
func clusterScoped(gk object.GroupKind) bool {
	return gk == object.Namespace || gk == object.CustomResourceDefinition
}

// sameProvider reports whether two API groups may belong to one provider. The
// groups of a family differ in their first label, which the root group lacks.
func sameProvider(a, b string) bool {
	if a == b {
		return true
	}
	a, b = strings.Replace(a, ".m.", ".", 1), strings.Replace(b, ".m.", ".", 1)
	return catalog.ParentGroup(a) == catalog.ParentGroup(b) || catalog.ParentGroup(a) == b || a == catalog.ParentGroup(b)
}

// prefer narrows items down, unless that would leave none.
func prefer[T any](items []T, keep func(T) bool) []T {
	if len(items) < 2 {
		return items
	}
	if kept := slice.Filter(items, keep); len(kept) > 0 {
		return kept
	}
	return items
}
