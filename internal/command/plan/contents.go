package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/manifest"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// namespacedKinds are the plain kinds that inference knows to have a namespace.
var namespacedKinds = []string{
	"Secret", "ConfigMap", "ServiceAccount", "Service", "PersistentVolumeClaim", "Pod", "Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob",
}

// lacksNamespace reports whether an object needs a namespace that it does not state.
func lacksNamespace(ref object.Ref) bool {
	plain := !strings.Contains(ref.Group, ".") && slices.Contains(namespacedKinds, ref.Kind)
	return ref.Namespace == "" && (plain || strings.Contains(ref.Group, ".m.") && ref.Kind != "ClusterProviderConfig")
}

// contentsOf takes some manifests to be wanted, and to exist.
func contentsOf(manifests []manifest.Manifest, opts Options) (inventory.Contents, error) {
	// What the function wrote before is worked out anew.
	manifests = slices.DeleteFunc(slices.Clone(manifests), func(m manifest.Manifest) bool { return m.Annotation(names.Role) != "" })
	for _, m := range manifests {
		if lacksNamespace(m.Ref()) && opts.Namespace != "" {
			m.SetText(opts.Namespace, "metadata", "namespace")
		}
	}
	manifests, err := withoutCopies(manifests)
	if err != nil {
		return inventory.Contents{}, err
	}
	composite, manifests := splitComposite(manifests)

	c := inventory.Contents{Composite: composite, Desired: map[string]object.Object{}, Observed: map[string]object.Object{}, V2: true, Loose: true}
	for i, key := range keys(manifests) {
		m := manifests[i]
		// This is what a provider does first with a new managed resource.
		if m.UID() == "" && m.IsManaged() && m.Annotation(names.ExternalName) == "" {
			m.Annotate(names.ExternalName, m.Ref().Name)
		}
		c.Observed[key], c.Desired[key] = m.Object, m.Applied()
	}
	return c, nil
}

// withoutCopies drops exact repeats. Two versions of one object are an error.
func withoutCopies(manifests []manifest.Manifest) ([]manifest.Manifest, error) {
	first := map[object.ID]manifest.Manifest{}
	var kept []manifest.Manifest
	for _, m := range manifests {
		id := m.Ref().ID
		switch earlier, seen := first[id]; {
		case !seen || id.Name == "":
			first[id], kept = m, append(kept, m)
		case !proto.Equal(earlier.Struct(), m.Struct()):
			return nil, fmt.Errorf("%s: %s differs from the one in %s; if it is a patch, pipe in the output of kustomize build instead",
				m.Place(), id.Display(), earlier.Place())
		}
	}
	return kept, nil
}

// splitComposite recognises one composite with its resources, as render prints them.
func splitComposite(manifests []manifest.Manifest) (object.Object, []manifest.Manifest) {
	isComposed := func(m manifest.Manifest) bool { return m.Annotation(names.ResourceName) != "" }
	others := slices.DeleteFunc(slices.Clone(manifests), isComposed)
	if len(others) != 1 || len(manifests) == 1 {
		return object.Object{}, manifests
	}

	xr := others[0]
	composed := slices.DeleteFunc(slices.Clone(manifests), func(m manifest.Manifest) bool { return !isComposed(m) })
	ownsAny := slices.ContainsFunc(composed, func(m manifest.Manifest) bool {
		return m.Controller().Get("kind").Text() == xr.Ref().Kind && m.Controller().Get("name").Text() == xr.Ref().Name
	})
	if !ownsAny && !xr.IsComposite() {
		return object.Object{}, manifests
	}
	return xr.Object, composed
}

// keys gives each manifest the shortest name that no other has.
func keys(manifests []manifest.Manifest) []string {
	forms := make([][]string, len(manifests))
	count := map[string]int{}
	for i, m := range manifests {
		id := m.Ref().ID
		id.Name = cmp.Or(id.Name, m.Annotation(names.ResourceName), m.Get("metadata", "generateName").Text())
		forms[i] = slices.Compact([]string{m.Annotation(names.ResourceName), id.Kind + "/" + id.Name, id.Display(), id.String(), fmt.Sprint(id, "#", i)})
		for _, form := range forms[i] {
			count[form]++
		}
	}

	keys := make([]string, len(manifests))
	for i := range manifests {
		keys[i] = forms[i][slices.IndexFunc(forms[i], func(form string) bool { return form != "" && count[form] == 1 })]
	}
	return keys
}

// inputOf lets an input's conditions read the manifests as they would a composite's state.
func inputOf(input object.Object, c inventory.Contents) config.Source {
	state := func(objects map[string]object.Object) *fnv1.State {
		resources := make(map[string]*fnv1.Resource, len(objects))
		for key, o := range objects {
			resources[key] = &fnv1.Resource{Resource: o.Struct()}
		}
		return &fnv1.State{Resources: resources}
	}
	src := config.Source{Input: input.Struct(), Observed: state(c.Observed), Desired: state(c.Desired)}
	src.Observed.Composite = &fnv1.Resource{Resource: c.Composite.Struct()}
	return src
}
