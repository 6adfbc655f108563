// Package standin is a test-only stand-in for providers. It stands in for
// provider-sql's PostgreSQL Role, Database and Grant with real SQL, and offers
// Widgets, which have no external resource and fail on request.
package standin

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// Annotations that make the stand-in fail, with their value as the error.
const (
	FailCreate = "test.example.org/fail-create"
	FailUpdate = "test.example.org/fail-update"
	FailDelete = "test.example.org/fail-delete"
)

const (
	finalizer  = "finalizer.managedresource.crossplane.io"
	deleteTime = time.Second
	retryTime  = 500 * time.Millisecond
)

// Kinds are the managed resources of the stand-in.
var Kinds = []schema.GroupVersionKind{
	{Group: SQLGroup, Version: "v1alpha1", Kind: "Role"},
	{Group: SQLGroup, Version: "v1alpha1", Kind: "Database"},
	{Group: SQLGroup, Version: "v1alpha1", Kind: "Grant"},
	{Group: "test.example.org", Version: "v1", Kind: "Widget"},
	{Group: "test.example.org", Version: "v1", Kind: "ClusterWidget"},
}

// Start runs the stand-in until the context ends.
func Start(ctx context.Context, cfg *rest.Config) error {
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Metrics:    metrics.Options{BindAddress: "0"},
		Controller: config.Controller{MaxConcurrentReconciles: 8},
	})
	if err != nil {
		return err
	}
	direct, err := client.New(cfg, client.Options{})
	if err != nil {
		return err
	}
	for _, gvk := range Kinds {
		r := &reconciler{client: direct, gvk: gvk}
		if err := ctrl.NewControllerManagedBy(mgr).For(newObject(gvk)).Complete(r); err != nil {
			return err
		}
	}
	go func() { _ = mgr.Start(ctx) }()
	return nil
}

func newObject(gvk schema.GroupVersionKind) *unstructured.Unstructured {
	o := &unstructured.Unstructured{}
	o.SetGroupVersionKind(gvk)
	return o
}

func text(o *unstructured.Unstructured, path ...string) string {
	s, _, _ := unstructured.NestedString(o.Object, path...)
	return s
}

type reconciler struct {
	client client.Client
	gvk    schema.GroupVersionKind
	// deleting has, by UID, when each deletion was first seen.
	deleting sync.Map
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	o := newObject(r.gvk)
	if err := r.client.Get(ctx, req.NamespacedName, o); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}

	step := r.sync
	if o.GetDeletionTimestamp() != nil {
		done, _ := r.deleting.LoadOrStore(o.GetUID(), time.Now().Add(deleteTime))
		if left := time.Until(done.(time.Time)); left > 0 { //nolint:forcetypeassert // Stored just above.
			return ctrl.Result{RequeueAfter: left}, nil
		}
		step = r.delete
	}

	err := step(ctx, o)
	if err != nil && !kerrors.IsConflict(err) {
		_ = r.report(ctx, o, err)
	}
	if err != nil {
		return ctrl.Result{RequeueAfter: retryTime}, nil //nolint:nilerr // An error would back off, and slow the scenarios down.
	}
	return ctrl.Result{}, nil
}

func (r *reconciler) sync(ctx context.Context, o *unstructured.Unstructured) error {
	before := o.DeepCopy()
	if err := r.resolveReferences(ctx, o); err != nil {
		return fmt.Errorf("cannot resolve references: %w", err)
	}
	controllerutil.AddFinalizer(o, finalizer)
	if !equality.Semantic.DeepEqual(before, o) {
		if err := r.client.Update(ctx, o); err != nil {
			return err
		}
	}

	applied, exists, _ := unstructured.NestedMap(o.Object, "status", "atProvider")
	wanted, _, _ := unstructured.NestedMap(o.Object, "spec", "forProvider")
	switch {
	case !exists:
		if err := errors.Join(injected(o, FailCreate), r.runSQL(ctx, o, create)); err != nil {
			return fmt.Errorf("create failed: %w", err)
		}
	case injected(o, FailUpdate) != nil:
		return fmt.Errorf("update failed: %w", injected(o, FailUpdate))
	case applied["size"] != wanted["size"]:
		return errors.New(`update failed: refuse to update the external resource because the following update requires replacing it: "size"`)
	case !equality.Semantic.DeepEqual(applied, wanted):
		if err := r.runSQL(ctx, o, update); err != nil {
			return fmt.Errorf("update failed: %w", err)
		}
	}
	return r.report(ctx, o, nil)
}

func (r *reconciler) delete(ctx context.Context, o *unstructured.Unstructured) error {
	if !controllerutil.ContainsFinalizer(o, finalizer) {
		return nil
	}
	if err := errors.Join(injected(o, FailDelete), r.runSQL(ctx, o, drop)); err != nil {
		return fmt.Errorf("delete failed: %w", err)
	}
	controllerutil.RemoveFinalizer(o, finalizer)
	return client.IgnoreNotFound(r.client.Update(ctx, o))
}

func injected(o *unstructured.Unstructured, annotation string) error {
	if message := o.GetAnnotations()[annotation]; message != "" {
		return errors.New(message)
	}
	return nil
}

// report writes the status as crossplane-runtime does: only when it changes.
func (r *reconciler) report(ctx context.Context, o *unstructured.Unstructured, failure error) error {
	before := o.DeepCopy()
	synced := map[string]any{"type": "Synced", "status": "True", "reason": "ReconcileSuccess", "observedGeneration": o.GetGeneration()}
	if failure != nil {
		synced["status"], synced["reason"], synced["message"] = "False", "ReconcileError", failure.Error()
	} else {
		wanted, _, _ := unstructured.NestedMap(o.Object, "spec", "forProvider")
		_ = unstructured.SetNestedMap(o.Object, wanted, "status", "atProvider")
		setCondition(o, map[string]any{"type": "Ready", "status": "True", "reason": "Available"})
	}
	setCondition(o, synced)
	if equality.Semantic.DeepEqual(before, o) {
		return nil
	}
	return r.client.Status().Update(ctx, o)
}

func setCondition(o *unstructured.Unstructured, condition map[string]any) {
	conditions, _, _ := unstructured.NestedSlice(o.Object, "status", "conditions")
	at := len(conditions)
	for i, c := range conditions {
		if old, _ := c.(map[string]any); old["type"] == condition["type"] {
			at, condition["lastTransitionTime"] = i, old["lastTransitionTime"]
		}
	}
	if at == len(conditions) {
		conditions = append(conditions, nil)
	}
	if !equality.Semantic.DeepEqual(conditions[at], any(condition)) {
		condition["lastTransitionTime"] = time.Now().UTC().Format(time.RFC3339)
	}
	conditions[at] = condition
	_ = unstructured.SetNestedSlice(o.Object, conditions, "status", "conditions")
}
