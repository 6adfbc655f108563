package catalog

import (
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// The tables here have what only one product does. What several do is a
// convention, and belongs in inference.

// A Product picks the kinds that a table's entry is about.
type Product struct {
	// Domain is an API group, or a domain above it. Without Kinds, any kind counts.
	Domain string
	Kinds  []string
}

// Has reports whether a kind is among the product's.
func (p Product) Has(gk object.GroupKind) bool {
	if len(p.Kinds) > 0 && !slices.Contains(p.Kinds, gk.Kind) {
		return false
	}
	return p.Domain == anyDomain || InDomain(withoutScope(gk).Group, p.Domain)
}

const anyDomain = "*"

func of(domain string, kinds ...string) Product { return Product{Domain: domain, Kinds: kinds} }

func path(dotted string) []string { return strings.Split(dotted, ".") }

// A Pointer is a field that names an object in a way that no convention covers.
type Pointer struct {
	From Product
	Path []string
	To   Product
	// By is the target's field that has the name. Without it, any of its names counts.
	By []string
	// LastPart takes only what follows the last slash.
	LastPart bool
}

// Pointers are all such fields.
var Pointers = []Pointer{
	{From: of(anyDomain), Path: []string{"metadata", "annotations", "crossplane.io/uses"}, To: of(anyDomain)},
	{From: of("", "Secret"), Path: []string{"metadata", "annotations", "kubernetes.io/service-account.name"}, To: of("", "ServiceAccount")},
	{From: of("argoproj.io", "Application"), Path: path("spec.destination.server"), To: of("", "Secret"), By: path("stringData.server")},
	{From: of("argoproj.io", "Application"), Path: path("spec.destination.name"), To: of("", "Secret"), By: path("stringData.name")},
	{From: of("azure.com"), Path: []string{"metadata", "annotations", "serviceoperator.azure.com/credential-from"}, To: of("", "Secret")},
	{From: of("karpenter.k8s.aws"), Path: path("spec.role"), To: of("iam.aws.upbound.io", "Role")},
	{From: of("karpenter.k8s.aws"), Path: path("spec.instanceProfile"), To: of("iam.aws.upbound.io", "InstanceProfile")},
	{From: of("postgresql.cnpg.io"), Path: path("spec.dbname"), To: of("postgresql.cnpg.io", "Database")},
	{From: of("strimzi.io"), Path: []string{"metadata", "labels", "strimzi.io/cluster"}, To: of("strimzi.io", "Kafka", "KafkaConnect")},
	{From: of("vault.upbound.io"), Path: path("spec.forProvider.backend"), To: vaultMounts, By: path("spec.forProvider.path")},
	{From: of("vault.upbound.io"), Path: path("spec.forProvider.mount"), To: vaultMounts, By: path("spec.forProvider.path")},
	{From: of("vault.upbound.io", "SecretBackendRole", "SecretBackendStaticRole"), Path: path("spec.forProvider.dbName"), To: of("vault.upbound.io", "SecretBackendConnection")},
	{From: of("secrets.hashicorp.com"), Path: path("spec.mount"), To: vaultMounts, By: path("spec.forProvider.path")},
	{From: of("secrets.hashicorp.com", "VaultDynamicSecret"), Path: path("spec.path"), To: of("vault.upbound.io", "SecretBackendRole", "SecretBackendStaticRole"), LastPart: true},
}

var vaultMounts = of("vault.upbound.io", "Mount", "Backend", "AuthBackend", "SecretBackend", "SecretsMount")

const gatewayAPI = "gateway.networking.k8s.io"

type groupField struct{ group, field string }

// defaultKinds has the references whose name does not tell the kind that they default to.
var defaultKinds = map[groupField]object.GroupKind{
	{gatewayAPI, "parentRefs"}:      {Group: gatewayAPI, Kind: "Gateway"},
	{gatewayAPI, "backendRef"}:      {Kind: "Service"},
	{gatewayAPI, "backendRefs"}:     {Kind: "Service"},
	{gatewayAPI, "certificateRefs"}: object.Secret,
	{"keda.sh", "scaleTargetRef"}:   {Group: "apps", Kind: "Deployment"},
}

// DefaultKind returns what a reference of a kind means if it states nothing, where that is known.
func DefaultKind(of object.GroupKind, field string) object.GroupKind {
	return defaultKinds[groupField{of.Group, field}]
}

// IsPartOf reports whether the controller of a whole has to delete a part, and waits
// for that. Cluster API does so with all but templates.
func IsPartOf(part, whole object.GroupKind) bool {
	const clusterAPI = "cluster.x-k8s.io"
	return whole.Group == clusterAPI && ParentGroup(part.Group) == clusterAPI && !strings.HasSuffix(part.Kind, "Template")
}

// A Writer is a kind that writes a Secret other than through writeConnectionSecretToRef.
type Writer struct {
	Product
	// Path leads to the Secret's name, or to a reference to it.
	Path   []string
	Suffix string
	// OrOwnName says that the Secret has the writer's name by default.
	OrOwnName bool
}

var writers = []Writer{
	{Product: of("azure.com"), Path: path("spec.operatorSpec.secrets.*")},
	{Product: of("bitnami.com", "SealedSecret"), Path: path("metadata.name")},
	{Product: of("cert-manager.io", "Certificate"), Path: path("spec.secretName")},
	{Product: of("cluster.x-k8s.io", "Cluster"), Path: path("metadata.name"), Suffix: "-kubeconfig"},
	{Product: of("elasticsearch.k8s.elastic.co", "Elasticsearch"), Path: path("metadata.name"), Suffix: "-es-elastic-user"},
	{Product: of("external-secrets.io", "ExternalSecret"), Path: path("spec.target.name"), OrOwnName: true},
	{Product: of("http.crossplane.io"), Path: path("spec.forProvider.secretInjectionConfigs.secretRef")},
	{Product: of("postgresql.cnpg.io", "Cluster"), Path: path("metadata.name"), Suffix: "-app"},
	{Product: of("postgresql.cnpg.io", "Cluster"), Path: path("metadata.name"), Suffix: "-superuser"},
	{Product: of("rabbitmq.com", "RabbitmqCluster"), Path: path("metadata.name"), Suffix: "-default-user"},
	{Product: of("secrets.hashicorp.com"), Path: path("spec.destination.name")},
	{Product: of("strimzi.io", "KafkaUser"), Path: path("metadata.name")},
}

// WritersOf returns the ways in which a kind writes Secrets.
func WritersOf(gk object.GroupKind) []Writer {
	return slice.Filter(writers, func(w Writer) bool { return w.Has(gk) })
}

// IsOutput reports whether what lies under a field is written, and not read.
func IsOutput(field string) bool { return field == "secretInjectionConfigs" || field == "operatorSpec" }

// secretNamespaces says whether a provider reads a namespaced ProviderConfig's Secret where that says.
var secretNamespaces = map[string]bool{"azure": false, "opentofu": false, "kubernetes": true}

// HonoursSecretNamespace looks the API group of a ProviderConfig up.
func HonoursSecretNamespace(group string) (honours, isKnown bool) {
	honours, isKnown = secretNamespaces[Service(group)]
	return honours, isKnown
}

// servers are custom resources that install the controllers of an API.
var servers = map[object.GroupKind]string{
	{Group: "fluxcd.controlplane.io", Kind: "FluxInstance"}:  "toolkit.fluxcd.io",
	{Group: "operator.knative.dev", Kind: "KnativeServing"}:  "serving.knative.dev",
	{Group: "operator.knative.dev", Kind: "KnativeEventing"}: "eventing.knative.dev",
}

// ServedDomain returns the domain of the API groups that a custom resource installs, if it does.
func ServedDomain(gk object.GroupKind) string { return servers[gk] }
