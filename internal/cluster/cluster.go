// Package cluster reads what a teardown involves from a Kubernetes API server.
// It only gets and lists, and of a Secret it asks only for the metadata.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/types/known/structpb"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

const (
	requestTimeout = 30 * time.Second
	concurrency    = 16
)

// A Reader reads one cluster.
type Reader struct {
	// Namespace limits lists, if it is set. DefaultNamespace is the context's.
	Namespace, DefaultNamespace string

	discovery discovery.CachedDiscoveryInterface
	mapper    meta.RESTMapper
	dynamic   dynamic.Interface
	metadata  metadata.Interface
}

// Connect finds a cluster as kubectl does.
func Connect(kubeconfig, kubeContext, namespace string) (*Reader, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = kubeconfig
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: kubeContext})
	config, err := loader.ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("cannot load a kubeconfig (to read a dump instead, use -f): %w", err)
	}
	config.Timeout, config.QPS, config.WarningHandler = requestTimeout, -1, rest.NoWarnings{}

	r := &Reader{Namespace: namespace}
	client, discoveryErr := discovery.NewDiscoveryClientForConfig(config)
	var namespaceErr, dynamicErr, metadataErr error
	r.DefaultNamespace, _, namespaceErr = loader.Namespace()
	r.dynamic, dynamicErr = dynamic.NewForConfig(config)
	r.metadata, metadataErr = metadata.NewForConfig(config)
	if err := errors.Join(discoveryErr, namespaceErr, dynamicErr, metadataErr); err != nil {
		return nil, fmt.Errorf("cannot connect to the cluster: %w", err)
	}
	r.discovery = memory.NewMemCacheClient(client)
	r.mapper = restmapper.NewShortcutExpander(restmapper.NewDeferredDiscoveryRESTMapper(r.discovery), r.discovery, nil)
	return r, nil
}

// Resolve turns a kind as kubectl takes it, such as ns, into a reference.
func (r *Reader) Resolve(kind, name string) (object.Ref, error) {
	gvk, err := r.mapper.KindFor(schema.ParseGroupResource(strings.ToLower(kind)).WithVersion(""))
	if err != nil {
		return object.Ref{}, fmt.Errorf("cannot find the kind %q: %w", kind, err)
	}
	return object.NewRef(gvk.GroupVersion().String(), gvk.Kind, cmp.Or(r.Namespace, r.DefaultNamespace), name), nil
}

// Read returns every Usage, managed resource, composite and claim, some other
// objects, and whatever all those use or are controlled by.
func (r *Reader) Read(ctx context.Context, others ...object.Ref) ([]object.Object, error) {
	listed, err := r.list(ctx)
	if err != nil {
		return nil, err
	}
	found, asked := map[object.ID]object.Object{}, map[object.ID]bool{}
	for _, o := range listed {
		found[o.Ref().ID] = o
		others = append(others, mentions(o)...)
	}

	for ; len(others) > 0; others = others[1:] {
		ref := others[0]
		clusterScoped := ref.ID
		clusterScoped.Namespace = ""
		if ref.Name == "" || asked[ref.ID] || found[ref.ID].Exists() || found[clusterScoped].Exists() {
			continue
		}
		asked[ref.ID] = true
		o, err := r.get(ctx, ref)
		if err != nil {
			return nil, fmt.Errorf("cannot get %s: %w", ref.Display(), err)
		}
		if o.Exists() {
			found[o.Ref().ID] = o
			others = append(others, mentions(o)...)
		}
	}
	return slices.Collect(maps.Values(found)), nil
}

// mentions returns an object's controller and, for a Usage, its ends.
func mentions(o object.Object) []object.Ref {
	refer := func(to object.Value, namespace, name string) object.Ref {
		return object.NewRef(to.Get("apiVersion").Text(), to.Get("kind").Text(), namespace, name)
	}
	refs := []object.Ref{refer(o.Controller(), o.Ref().Namespace, o.Controller().Get("name").Text())}
	if inventory.IsUsage(o.Ref().GroupKind) {
		for _, end := range []object.Value{o.Get("spec", "by"), o.Get("spec", "of")} {
			refs = append(refs, refer(end, cmp.Or(end.Get("resourceRef", "namespace").Text(), o.Ref().Namespace), end.Get("resourceRef", "name").Text()))
		}
	}
	return refs
}

func (r *Reader) list(ctx context.Context) ([]object.Object, error) {
	groups, err := r.discovery.ServerPreferredResources()
	// One broken aggregated API should not hide all the rest.
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, fmt.Errorf("cannot reach the cluster: %w", err)
	}

	var mu sync.Mutex
	var all []object.Object
	tasks, ctx := errgroup.WithContext(ctx)
	tasks.SetLimit(concurrency)
	for _, group := range groups {
		version, _ := schema.ParseGroupVersion(group.GroupVersion)
		for _, kind := range group.APIResources {
			isUsage := inventory.IsUsage(object.GroupKind{Group: version.Group, Kind: kind.Kind})
			if !isUsage && !slices.ContainsFunc(kind.Categories, func(c string) bool { return c == "managed" || c == "composite" || c == "claim" }) {
				continue
			}
			tasks.Go(func() error {
				objects, err := r.listKind(ctx, version.WithResource(kind.Name), kind.Namespaced, isUsage)
				mu.Lock()
				defer mu.Unlock()
				all = append(all, objects...)
				return err
			})
		}
	}
	err = tasks.Wait()
	return all, err
}

func (r *Reader) listKind(ctx context.Context, kind schema.GroupVersionResource, namespaced, isUsage bool) ([]object.Object, error) {
	namespace := ""
	// A Usage in any namespace may block a resource in this one.
	if namespaced && !isUsage {
		namespace = r.Namespace
	}
	list, err := r.dynamic.Resource(kind).Namespace(namespace).List(ctx, metav1.ListOptions{})
	if kerrors.IsForbidden(err) && r.Namespace != "" && namespace == "" {
		// Someone with rights in one namespace still gets its part of the answer.
		if !namespaced {
			return nil, nil
		}
		list, err = r.dynamic.Resource(kind).Namespace(r.Namespace).List(ctx, metav1.ListOptions{})
	}
	if err != nil {
		return nil, fmt.Errorf("cannot list %s: %w", kind.GroupResource(), err)
	}

	objects := make([]object.Object, len(list.Items))
	for i := range list.Items {
		if objects[i], err = convert(&list.Items[i]); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// get returns a missing object if there is none.
func (r *Reader) get(ctx context.Context, ref object.Ref) (object.Object, error) {
	mapping, err := r.mapper.RESTMapping(schema.GroupKind(ref.GroupKind))
	if meta.IsNoMatchError(err) {
		return object.Object{}, nil
	}
	if err != nil {
		return object.Object{}, err
	}
	if mapping.Scope.Name() == meta.RESTScopeNameRoot {
		ref.Namespace = ""
	} else if ref.Namespace == "" {
		return object.Object{}, nil
	}

	var got runtime.Object
	if ref.GroupKind == object.Secret {
		got, err = r.metadata.Resource(mapping.Resource).Namespace(ref.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
	} else {
		got, err = r.dynamic.Resource(mapping.Resource).Namespace(ref.Namespace).Get(ctx, ref.Name, metav1.GetOptions{})
	}
	if kerrors.IsNotFound(err) {
		return object.Object{}, nil
	}
	if err != nil {
		return object.Object{}, err
	}
	got.GetObjectKind().SetGroupVersionKind(mapping.GroupVersionKind)
	return convert(got)
}

func convert(o runtime.Object) (object.Object, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(o)
	if err != nil {
		return object.Object{}, err
	}
	s, err := structpb.NewStruct(fields)
	return object.From(s), err
}
