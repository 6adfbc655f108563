package standin

import (
	"context"
	"sync"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const (
	// CreationGracePeriod is how long after its creation a resource cannot finish
	// its deletion. It is 30 seconds in a real provider.
	CreationGracePeriod = time.Second
	// deleteTime is long enough for deletions in the wrong order to overlap.
	deleteTime             = time.Second
	minBackoff, maxBackoff = 50 * time.Millisecond, time.Second
)

// manage registers a kind of managed resource, and its controller.
func manage[P any](mgr ctrl.Manager, gvk schema.GroupVersionKind, connect managed.TypedExternalConnectorFn[*managedResource[P]]) error {
	mgr.GetScheme().AddKnownTypeWithName(gvk, &managedResource[P]{})
	mgr.GetScheme().AddKnownTypeWithName(gvk.GroupVersion().WithKind(gvk.Kind+"List"), &managedList[P]{})

	// On a busy machine the cache lags so far that a selector binds to what is
	// gone, and the record of a creation runs out of retries.
	uncached, err := client.New(mgr.GetConfig(), client.Options{Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper()})
	if err != nil {
		return err
	}
	reconciler := managed.NewReconciler(mgr, resource.ManagedKind(gvk),
		managed.WithTypedExternalConnector(connect),
		managed.WithManagementPolicies(),
		managed.WithReferenceResolver(managed.NewAPISimpleReferenceResolver(uncached)),
		managed.WithCriticalAnnotationUpdater(managed.NewRetryingCriticalAnnotationUpdater(uncached)),
		managed.WithCreationGracePeriod(CreationGracePeriod),
		managed.WithPollInterval(10*time.Minute))

	backoff := workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](minBackoff, maxBackoff)
	return ctrl.NewControllerManagedBy(mgr).
		For(&managedResource[P]{}).
		WithOptions(controller.Options{RateLimiter: backoff}).
		Complete(&slowDeletion[P]{client: mgr.GetClient(), next: reconciler})
}

// slowDeletion keeps a terminating resource from its reconciler for deleteTime.
type slowDeletion[P any] struct {
	client client.Reader
	next   reconcile.Reconciler
	// due has, by UID, when each deletion may go on. A deletion timestamp has only whole seconds.
	due sync.Map
}

func (s *slowDeletion[P]) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	mg := &managedResource[P]{}
	if err := s.client.Get(ctx, req.NamespacedName, mg); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if mg.GetDeletionTimestamp() != nil {
		due, _ := s.due.LoadOrStore(mg.GetUID(), time.Now().Add(deleteTime))
		if left := time.Until(due.(time.Time)); left > 0 { //nolint:forcetypeassert // Stored just above.
			return ctrl.Result{RequeueAfter: left}, nil
		}
	}
	return s.next.Reconcile(ctx, req)
}

// An external is what a kind does to one resource's counterpart outside Kubernetes.
type external struct {
	observe                func(context.Context) (managed.ExternalObservation, error)
	create, update, delete func(context.Context) error
	// details are published once it is created.
	details managed.ConnectionDetails
}

// clientOf adapts an external to the managed reconciler.
func clientOf[P any](e external) managed.TypedExternalClient[*managedResource[P]] {
	return managed.TypedExternalClientFns[*managedResource[P]]{
		ObserveFn: func(ctx context.Context, mg *managedResource[P]) (managed.ExternalObservation, error) {
			observed, err := e.observe(ctx)
			if observed.ResourceExists {
				mg.SetConditions(xpv2.Available())
			}
			return observed, err
		},
		CreateFn: func(ctx context.Context, _ *managedResource[P]) (managed.ExternalCreation, error) {
			return managed.ExternalCreation{ConnectionDetails: e.details}, e.create(ctx)
		},
		UpdateFn: func(ctx context.Context, _ *managedResource[P]) (managed.ExternalUpdate, error) {
			return managed.ExternalUpdate{}, e.update(ctx)
		},
		DeleteFn: func(ctx context.Context, _ *managedResource[P]) (managed.ExternalDelete, error) {
			return managed.ExternalDelete{}, e.delete(ctx)
		},
		DisconnectFn: func(context.Context) error { return nil },
	}
}
