package catalog

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// A Chart is a Helm chart, as a release names it.
type Chart struct{ Name, Repository string }

// chartDomains has the API groups, controllers and classes of well-known charts whose names do not tell.
var chartDomains = map[string][]string{
	"argo-cd":                      {"argoproj.io"},
	"argo-rollouts":                {"argoproj.io"},
	"argo-workflows":               {"argoproj.io"},
	"aws-load-balancer-controller": {"elbv2.k8s.aws", "ingress.k8s.aws", "gateway.k8s.aws", "alb"},
	"azure-service-operator":       {"azure.com"},
	"cloudnative-pg":               {"cnpg.io"},
	"eck-operator":                 {"k8s.elastic.co"},
	"gateway-api":                  {"gateway.networking.k8s.io"},
	"istiod":                       {"istio.io", "istio"},
	"kube-prometheus-stack":        {"monitoring.coreos.com"},
	"prometheus-operator-crds":     {"monitoring.coreos.com"},
	"sealed-secrets":               {"bitnami.com"},
	"tigera-operator":              {"tigera.io", "projectcalico.org"},
	"vault-secrets-operator":       {"secrets.hashicorp.com"},
	"vertical-pod-autoscaler":      {"autoscaling.k8s.io"},
	"vpa":                          {"autoscaling.k8s.io"},
}

// chartNeeds has the charts of one repository that are installed on top of each other.
var chartNeeds = []struct{ repository, user, used string }{
	{"istio", "istiod", "base"},
	{"istio", "gateway", "istiod"},
	{"istio", "ztunnel", "istiod"},
	{"istio", "cni", "base"},
	{"fluxcd", "flux2-sync", "flux2"},
	{"fluxcd", "flux-instance", "flux-operator"},
	{"linkerd", "linkerd-control-plane", "linkerd-crds"},
}

var (
	// packaging words say how a product is shipped, and not which it is.
	packaging = []string{"operator", "controller", "crd", "crds", "helm", "chart", "driver", "community", "k8s", "kubernetes"}
	// commonplace words are in the names of many products.
	commonplace = []string{"api", "app", "aws", "cluster", "core", "database", "gateway", "ingress", "monitoring", "networking", "secrets", "server", "storage"}
)

func nameParts(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// product returns the words of the chart's name that tell it from others.
func (c Chart) product() []string {
	parts := slice.Filter(nameParts(c.Name), func(part string) bool { return !slices.Contains(packaging, part) })
	return slice.Map(parts, func(part string) string { return cmp.Or(strings.TrimRight(part, "0123456789"), part) })
}

// Serves reports whether the chart seems to run the controller of an API group, or one with such a name.
func (c Chart) Serves(name string) bool {
	domain, _, _ := strings.Cut(name, "/")
	if domains, isListed := chartDomains[c.Name]; isListed {
		return slices.ContainsFunc(domains, func(listed string) bool { return InDomain(domain, listed) })
	}

	const shortestPrefix = 4
	parts, product := nameParts(name), c.product()
	occurs := func(word string) bool {
		return slices.ContainsFunc(parts, func(part string) bool {
			return part == word || len(word) >= shortestPrefix && strings.HasPrefix(part, word)
		})
	}
	if len(product) == 0 || slices.ContainsFunc(product, func(word string) bool { return !occurs(word) }) {
		return false
	}
	if slices.ContainsFunc(product, func(word string) bool { return !slices.Contains(commonplace, word) }) {
		return true
	}
	// A chart named gateway is told from others by where it comes from.
	return slices.ContainsFunc(nameParts(c.Repository), func(word string) bool {
		return len(word) > shortestPrefix && !slices.Contains(commonplace, word) && slices.Contains(parts, word)
	})
}

// ServesClass reports whether a class that nothing defines, such as the IngressClass nginx, seems to be the chart's.
func (c Chart) ServesClass(class string) bool {
	return slices.Contains(chartDomains[c.Name], class) || !slices.Contains(commonplace, class) && slices.Contains(c.product(), class)
}

// IsOperator reports whether the chart's name says that it extends Kubernetes.
func (c Chart) IsOperator() bool {
	return hasAny(nameParts(c.Name), []string{"operator", "controller"})
}

// IsDefinitions reports whether the chart has only CRDs.
func (c Chart) IsDefinitions() bool { return hasAny(nameParts(c.Name), []string{"crd", "crds"}) }

// Needs reports whether the chart is installed on top of another.
func (c Chart) Needs(other Chart) bool {
	for _, need := range chartNeeds {
		if c.Name == need.user && other.Name == need.used && strings.Contains(c.Repository, need.repository) {
			return true
		}
	}
	return other.IsDefinitions() && !c.IsDefinitions() && slices.Equal(c.product(), other.product())
}

// controllerFields has, for each class, the field that names its controller.
var controllerFields = map[string][]string{
	"GatewayClass": path("spec.controllerName"), "IngressClass": path("spec.controller"),
	"StorageClass": path("provisioner"), "VolumeSnapshotClass": path("driver"),
}

// ControllerField returns the field in which a class names its controller, if the kind is one.
func ControllerField(kind string) []string { return controllerFields[kind] }
