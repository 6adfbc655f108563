//go:build e2e

package e2e

import (
	"flag"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/test/e2e/plane"
)

var (
	onV1 = flag.Bool("v1", false, "Run on Crossplane v1. Scenarios that need namespaces or v2's APIs must be skipped.")
	poll = flag.Duration("poll", 3*time.Second, "How often Crossplane v1 looks at a Ready composite. Its own default is 1m.")
)

// useV1 recasts the scenarios for Crossplane v1, where every composite and every
// managed resource is cluster-scoped, and Usages have only the legacy API.
func useV1() {
	cluster.Core = plane.V1(*poll)
	usageGroup = inventory.LegacyGroup
	watchedKinds = slices.DeleteFunc(watchedKinds, func(gvk schema.GroupVersionKind) bool { return gvk.Group == inventory.ProtectionGroup })
	// Cluster-scoped resources know no ClusterProviderConfig.
	defaultConfigKind = "ProviderConfig"
	sqlCRDs = strings.NewReplacer("scope: Namespaced", "scope: Cluster", "default: {kind: ClusterProviderConfig", "default: {kind: ProviderConfig").Replace(sqlCRDs)
	widgetCRDs = strings.ReplaceAll(widgetCRDs, "scope: Namespaced", "scope: Cluster")
	composites = strings.NewReplacer(
		"apiextensions.crossplane.io/v2", "apiextensions.crossplane.io/v1",
		"  scope: Namespaced\n", "",
		"  scope: Cluster\n", "",
	).Replace(composites)
}
