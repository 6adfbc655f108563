package infer

import (
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

const dependsOnAnnotation = "config.kubernetes.io/depends-on"

var (
	serviceAccount = object.GroupKind{Kind: "ServiceAccount"}
	volumeClaim    = object.GroupKind{Kind: "PersistentVolumeClaim"}
)

// podSpecs says where each workload keeps its pod spec, under its own spec.
var podSpecs = map[object.GroupKind][]string{
	{Kind: "Pod"}:                           {},
	{Kind: "ReplicationController"}:         {"template", "spec"},
	{Group: "apps", Kind: "Deployment"}:     {"template", "spec"},
	{Group: "apps", Kind: "StatefulSet"}:    {"template", "spec"},
	{Group: "apps", Kind: "DaemonSet"}:      {"template", "spec"},
	{Group: "apps", Kind: "ReplicaSet"}:     {"template", "spec"},
	{Group: "batch", Kind: "Job"}:           {"template", "spec"},
	{Group: "batch", Kind: "CronJob"}:       {"jobTemplate", "spec", "template", "spec"},
	{Group: "argoproj.io", Kind: "Rollout"}: {"template", "spec"},
}

type podField struct{ parent, field string }

// podFields are the fields of a pod spec that name another object.
var podFields = map[podField]object.GroupKind{
	{"secretKeyRef", "name"}:               object.Secret,
	{"secretRef", "name"}:                  object.Secret,
	{"secret", "secretName"}:               object.Secret,
	{"secret", "name"}:                     object.Secret,
	{"imagePullSecrets", "name"}:           object.Secret,
	{"nodePublishSecretRef", "name"}:       object.Secret,
	{"configMapKeyRef", "name"}:            object.ConfigMap,
	{"configMapRef", "name"}:               object.ConfigMap,
	{"configMap", "name"}:                  object.ConfigMap,
	{"persistentVolumeClaim", "claimName"}: volumeClaim,
	{"spec", "serviceAccountName"}:         serviceAccount,
	{"spec", "serviceAccount"}:             serviceAccount,
}

func hasPodSpec(gk object.GroupKind) bool {
	_, ok := podSpecs[gk]
	return ok
}

// kubernetes finds what plain Kubernetes objects need.
func (in *inference) kubernetes(s *subject) {
	for _, m := range slices.Concat(namespacesOf(s), podMentions(s), dependsOn(s)) {
		if m.id.GroupKind == object.Secret {
			in.readsSecret(s, m, edge.Kubernetes)
			continue
		}
		in.linkAll(s, in.find(s, m.id), edge.Kubernetes, m.field)
	}

	definitions := slice.Filter(in.definitions[s.ref.GroupKind], func(crd *subject) bool { return sameCluster(s, crd) })
	in.linkAll(s, definitions, edge.Kubernetes, s.path+"kind")

	if s.ref.Kind == "Release" && catalog.Service(s.ref.Group) == "helm" {
		target := in.clusterBehind(s, true)
		namespaces := slice.Filter(in.byName[s.spec("forProvider", "namespace").Text()], func(ns *subject) bool {
			return ns.ref.GroupKind == object.Namespace && ns.cluster.mayBe(target) && (ns.wrapped() || target.place == local)
		})
		in.linkAll(s, namespaces, edge.Kubernetes, s.path+"spec.forProvider.namespace")
	}
}

func namespaceID(name string) object.ID { return object.ID{GroupKind: object.Namespace, Name: name} }

// namespacesOf returns the Namespaces that a subject lives in, reads or writes to.
func namespacesOf(s *subject) []mention {
	var namespaces []mention
	add := func(namespace, field string) {
		if namespace != "" {
			namespaces = append(namespaces, mention{id: namespaceID(namespace), field: field})
		}
	}
	if !clusterScoped(s.ref.GroupKind) {
		add(s.ref.Namespace, s.path+"metadata.namespace")
	}
	if secret, field := writtenSecret(s); secret.Name != "" && secret.Namespace != s.ref.Namespace {
		add(secret.Namespace, field)
	}
	for _, read := range s.reads {
		if read.id.Namespace != s.ref.Namespace {
			add(read.id.Namespace, read.field)
		}
	}
	return namespaces
}

// podMentions returns the objects that a workload's pod template names.
func podMentions(s *subject) []mention {
	path, ok := podSpecs[s.ref.GroupKind]
	if !ok {
		return nil
	}
	pod := &node{value: s.body.Get("spec", path...), name: "spec", item: -1}
	prefix := s.path + strings.TrimSuffix(strings.Join(append([]string{"spec"}, path...), "."), "spec")

	var mentions []mention
	walk(pod, isProse, func(n *node) {
		for field, value := range n.value.Fields() {
			if gk, ok := podFields[podField{n.name, field}]; ok && value.Text() != "" {
				id := object.ID{GroupKind: gk, Namespace: s.ref.Namespace, Name: value.Text()}
				mentions = append(mentions, mention{id: id, field: prefix + n.path(field), optional: n.value.Get("optional").Bool()})
			}
		}
	})
	return mentions
}

// dependsOn reads the annotation of kpt and cli-utils, whose entries are
// group/kind/name or group/namespaces/namespace/kind/name.
func dependsOn(s *subject) []mention {
	var mentions []mention
	for entry := range strings.SplitSeq(s.body.Annotation(dependsOnAnnotation), ",") {
		var id object.ID
		switch parts := strings.Split(strings.TrimSpace(entry), "/"); {
		case len(parts) == 3:
			id = object.ID{GroupKind: object.GroupKind{Group: parts[0], Kind: parts[1]}, Name: parts[2]}
		case len(parts) == 5 && parts[1] == "namespaces":
			id = object.ID{GroupKind: object.GroupKind{Group: parts[0], Kind: parts[3]}, Namespace: parts[2], Name: parts[4]}
		default:
			continue
		}
		mentions = append(mentions, mention{id: id, field: "annotation " + dependsOnAnnotation})
	}
	return mentions
}
