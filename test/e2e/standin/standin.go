// Package standin is a test-only stand-in for providers, built on
// crossplane-runtime's reconcilers as they are. It plays provider-sql's
// PostgreSQL kinds with real SQL, and offers Widgets, which fail on request.
// Only its timing differs from a real provider's.
package standin

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/config"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

// SQLGroup is the API group of provider-sql's namespaced PostgreSQL kinds.
const SQLGroup = "postgresql.sql.m.crossplane.io"

var (
	sqlAPI    = schema.GroupVersion{Group: SQLGroup, Version: "v1alpha1"}
	widgetAPI = schema.GroupVersion{Group: "test.example.org", Version: "v1"}
)

// Kinds are the managed resources of the stand-in.
var Kinds = []schema.GroupVersionKind{
	sqlAPI.WithKind("Role"),
	sqlAPI.WithKind("Database"),
	sqlAPI.WithKind("Grant"),
	sqlAPI.WithKind("Schema"),
	sqlAPI.WithKind("Extension"),
	widgetAPI.WithKind("Widget"),
	widgetAPI.WithKind("ClusterWidget"),
}

// A Provider is a set of kinds, with their controllers.
type Provider func(ctrl.Manager) error

// Start runs some providers until the context ends.
func Start(ctx context.Context, cfg *rest.Config, providers ...Provider) error {
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, sqlAPI)
	metav1.AddToGroupVersion(scheme, widgetAPI)
	if err := corev1.AddToScheme(scheme); err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(cfg, ctrl.Options{
		Scheme:     scheme,
		Metrics:    metrics.Options{BindAddress: "0"},
		Controller: config.Controller{MaxConcurrentReconciles: 8},
	})
	if err != nil {
		return err
	}
	for _, setUp := range providers {
		if err := setUp(mgr); err != nil {
			return err
		}
	}
	go func() { _ = mgr.Start(ctx) }()
	return nil
}
