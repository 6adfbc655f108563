package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// credentials finds the chain from a resource to its ProviderConfig, on to that
// one's Secret, and on to whoever writes the Secret.
func (in *inference) credentials(s *subject) {
	if s.Managed || s.Spec("providerConfigRef").Exists() {
		in.providerConfig(s)
	}
	for _, read := range s.reads {
		in.readsSecret(s, read, edge.Credentials)
	}
	if s.Body.Wrapped().Exists() {
		in.objectReferences(s)
	}
}

func (in *inference) providerConfig(s *subject) {
	configs, field := in.nodes.ConfigsOf(s.Node), s.Path("spec", "providerConfigRef")
	in.linkOne(s, in.subjectsOf(configs), edge.Credentials, field)
	if len(configs) == 0 && s.Managed && s.isOwnObject() {
		in.OutsideConfigs = append(in.OutsideConfigs, s.Node)
	}
}

// A mention is a field that names a plain Kubernetes object.
type mention struct {
	id       object.ID
	field    fieldpath.Segments
	optional bool
}

func isSecretField(field string) bool {
	field = strings.TrimSuffix(field, "s")
	return strings.HasSuffix(field, "SecretRef") || field == "secretRef" || strings.HasSuffix(field, "SecretKeyRef") || field == "secretKeyRef"
}

// secretReferences returns the Secrets that a spec reads, pod templates aside.
func secretReferences(s *subject) []mention {
	if hasPodSpec(s.Ref.GroupKind) {
		return nil
	}
	var reads []mention
	walkSpec(s, isOpaqueToReferences, func(n *block) {
		for field, value := range n.value.Fields() {
			if !isSecretField(field) {
				continue
			}
			for ref := range value.Each() {
				if id := s.Secret(ref); id.Name != "" {
					reads = append(reads, mention{id: id, field: n.path(field), optional: ref.Get("optional").Bool()})
				}
			}
		}
	})
	return reads
}

// writtenSecret returns the Secret that a subject has as its output.
func writtenSecret(s *inventory.Node) object.ID {
	secret := s.Secret(s.Spec("writeConnectionSecretToRef"))
	switch s.Ref.GroupKind {
	case object.GroupKind{Group: "external-secrets.io", Kind: "ExternalSecret"}:
		secret.Name = cmp.Or(s.Spec("target", "name").Text(), s.Ref.Name)
	case object.GroupKind{Group: "cert-manager.io", Kind: "Certificate"}:
		secret.Name = s.Spec("secretName").Text()
	}
	return secret
}

// secretSources returns the Secret, if it is composed, and whoever writes it.
func (ix *index) secretSources(user *subject, secret object.ID) []*subject {
	return slices.Concat(ix.find(user, secret), slice.Filter(ix.secretWriters[secret], func(w *subject) bool { return sameCluster(user, w) }))
}

func (in *inference) readsSecret(s *subject, read mention, source edge.Source) {
	sources := in.secretSources(s, read.id)
	// Several resources that write one Secret are all needed.
	in.linkAll(s, sources, source, read.field)

	isLocalAndDesired := !s.Cluster.IsRemote() && !s.edit.Exists()
	if len(sources) == 0 && isLocalAndDesired && in.allows(source) && in.isCompositesSecret(read.id) {
		in.Gaps = append(in.Gaps, finding.Gap(finding.Unholdable, s.Holder,
			"%s: %s reads the composite's own connection Secret, which goes with the composite and cannot be held; "+
				"read a composed resource's connection Secret instead.", s.Holder.Name, read.field))
	}
}

func (in *inference) isCompositesSecret(secret object.ID) bool {
	xr := in.inv.Composite
	return writtenSecret(&inventory.Node{Ref: xr.Ref, Live: xr.Observed}) == secret
}

// objectReferences finds what a provider-kubernetes Object depends on or patches from.
func (in *inference) objectReferences(s *subject) {
	for i, entry := range s.Body.Get("spec", "references").Items() {
		for _, field := range []string{"dependsOn", "patchesFrom"} {
			ref := entry.Get(field)
			want := object.NewRef(cmp.Or(ref.Get("apiVersion").Text(), s.Ref.APIVersion()), cmp.Or(ref.Get("kind").Text(), "Object"),
				cmp.Or(ref.Get("namespace").Text(), s.Ref.Namespace), ref.Get("name").Text())

			targets := in.find(s, want.ID)
			if want.GroupKind == object.Secret {
				targets = in.secretSources(s, want.ID)
			}
			if len(targets) == 0 {
				want.Namespace = ""
				targets = in.find(s, want.ID)
			}
			in.linkAll(s, targets, edge.Credentials, append(s.Path("spec", "references"), item(i), fieldpath.Field(field)))
		}
	}
}
