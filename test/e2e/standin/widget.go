package standin

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

// Annotations that make a Widget fail, with their value as the error.
const (
	FailCreate = "test.example.org/fail-create"
	FailUpdate = "test.example.org/fail-update"
	FailDelete = "test.example.org/fail-delete"
)

var errResize = errors.New(`refuse to update the external resource because the following update requires replacing it: "size"`)

// Widgets is a provider whose kinds need no ProviderConfig.
func Widgets(mgr ctrl.Manager) error {
	return errors.Join(
		manageWidgets(mgr, "Widget", func(p widgetParameters) string { return p.Size }),
		manageWidgets(mgr, "ClusterWidget", func(p clusterWidgetParameters) string { return p.Size }),
	)
}

type widgetParameters struct {
	Size              string                    `json:"size,omitempty"`
	Widget            string                    `json:"widget,omitempty"`
	WidgetRef         *xpv2.NamespacedReference `json:"widgetRef,omitempty"`
	WidgetSelector    *xpv2.NamespacedSelector  `json:"widgetSelector,omitempty"`
	PasswordSecretRef *xpv2.SecretKeySelector   `json:"passwordSecretRef,omitempty"`
	// ParentWidgetRef fills in no value, and its CRD rejects a change.
	ParentWidgetRef *xpv2.Reference `json:"parentWidgetRef,omitempty"`
}

func (p *widgetParameters) references() []referenceField {
	return []referenceField{{"widget", &p.Widget, &p.WidgetRef, p.WidgetSelector, kindWith[widgetParameters]()}}
}

// A scheme needs a type for each kind.
type clusterWidgetParameters widgetParameters

func (p *clusterWidgetParameters) references() []referenceField {
	return (*widgetParameters)(p).references()
}

// A widget is the external resource of a Widget.
type widget struct{ id, size string }

// A cloud has widgets by their external names.
type cloud struct {
	mu      sync.Mutex
	widgets map[string]widget
	created int
}

func (c *cloud) get(name string) (w widget, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	w, found = c.widgets[name]
	return w, found
}

func (c *cloud) create(name, size string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.created++
	c.widgets[name] = widget{id: fmt.Sprintf("widget-%017x", c.created), size: size}
}

func (c *cloud) delete(name string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.widgets, name)
}

func manageWidgets[P any](mgr ctrl.Manager, kind string, sizeOf func(P) string) error {
	c := &cloud{widgets: map[string]widget{}}
	return manage(mgr, widgetAPI.WithKind(kind), func(_ context.Context, mg *managedResource[P]) (managed.TypedExternalClient[*managedResource[P]], error) {
		name, size := meta.GetExternalName(mg), sizeOf(mg.Spec.ForProvider)
		unless := func(annotation string, act func() error) func(context.Context) error {
			return func(context.Context) error {
				if message := mg.GetAnnotations()[annotation]; message != "" {
					return errors.New(message)
				}
				return act()
			}
		}
		return clientOf[P](external{
			observe: func(context.Context) (managed.ExternalObservation, error) {
				w, found := c.get(name)
				mg.Status.AtProvider.ID = w.id
				upToDate := w.size == size && mg.GetAnnotations()[FailUpdate] == ""
				return managed.ExternalObservation{ResourceExists: found, ResourceUpToDate: upToDate}, nil
			},
			create: unless(FailCreate, func() error { c.create(name, size); return nil }),
			update: unless(FailUpdate, func() error { return errResize }),
			delete: unless(FailDelete, func() error { c.delete(name); return nil }),
		}), nil
	})
}
