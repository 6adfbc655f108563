package preview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/deletion-order/function-deletion-order/internal/manifest"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/view"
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

// request asks for some manifests as a composite would, once they all exist.
func request(manifests []manifest.Manifest, opts Options) (*fnv1.RunFunctionRequest, error) {
	// What the function wrote before is worked out anew.
	manifests = slices.DeleteFunc(slices.Clone(manifests), func(m manifest.Manifest) bool { return m.Annotation(names.Role) != "" })
	for _, m := range manifests {
		if lacksNamespace(m.Ref()) && opts.Namespace != "" {
			m.SetText(opts.Namespace, "metadata", "namespace")
		}
	}
	manifests, err := withoutCopies(manifests)
	if err != nil {
		return nil, err
	}
	composite, manifests := splitComposite(manifests)

	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES}},
		Input:    opts.Input.Struct(),
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: composite.Struct()}, Resources: map[string]*fnv1.Resource{}},
		Desired:  &fnv1.State{Resources: map[string]*fnv1.Resource{}},
	}
	for i, key := range keys(manifests) {
		m := manifests[i]
		// This is what a provider does first with a new managed resource.
		if m.UID() == "" && m.IsManaged() && m.Annotation(names.ExternalName) == "" {
			m.Annotate(names.ExternalName, m.Ref().Name)
		}
		req.Observed.Resources[key] = &fnv1.Resource{Resource: m.Struct()}
		req.Desired.Resources[key] = &fnv1.Resource{Resource: m.Applied().Struct()}
	}
	return req, nil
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

// asManifest adjusts a resource that may be from any composite, or from none.
func asManifest(r *view.Resource) {
	r.Owner = r.Observed.Controller().Get("name").Text() + "/" + r.Observed.Controller().Get("uid").Text()
	r.Alias = cmp.Or(r.Observed.Annotation(names.ResourceName), r.Ref.Name)
}
