package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// credentials finds the chain from a resource to its ProviderConfig, on to that
// one's Secret, and on to whoever writes the Secret.
func (in *inference) credentials(s *subject) {
	if s.managed || s.spec("providerConfigRef").Exists() {
		in.linkOne(s, in.providerConfigs(s), edge.Credentials, s.path+"spec.providerConfigRef")
	}
	for _, read := range s.reads {
		in.readsSecret(s, read, edge.Credentials)
	}
	if s.body.Wrapped().Exists() {
		in.objectReferences(s)
	}
}

func isProviderConfig(kind string) bool {
	return kind == "ProviderConfig" || kind == "ClusterProviderConfig"
}

func providerConfigOf(s *subject) object.ID {
	return catalog.ProviderConfigOf(s.ref.ID, s.spec("providerConfigRef"))
}

// providerConfigs returns those that a subject's providerConfigRef may mean.
func (ix *index) providerConfigs(s *subject) []*subject {
	want := providerConfigOf(s)
	configs := slice.Filter(ix.byName[want.Name], func(c *subject) bool {
		// A family of providers keeps its config in the root group.
		inFamily := c.ref.Group == s.ref.Group || c.ref.Group == catalog.ParentGroup(s.ref.Group)
		inReach := want.Namespace == "" || c.ref.Namespace == "" || c.ref.Namespace == want.Namespace
		return c.ref.Kind == want.Kind && inFamily && inReach && sameCluster(s, c)
	})
	return prefer(configs, func(c *subject) bool { return c.ref.Group == s.ref.Group })
}

// A mention is a field that names a plain Kubernetes object.
type mention struct {
	id       object.ID
	field    string
	optional bool
}

func isSecretField(field string) bool {
	field = strings.TrimSuffix(field, "s")
	return strings.HasSuffix(field, "SecretRef") || field == "secretRef" || strings.HasSuffix(field, "SecretKeyRef") || field == "secretKeyRef"
}

func secretID(s *subject, ref object.Value) object.ID {
	return object.ID{GroupKind: object.Secret, Namespace: cmp.Or(ref.Get("namespace").Text(), s.ref.Namespace), Name: ref.Get("name").Text()}
}

// secretReferences returns the Secrets that a spec reads, pod templates aside.
func secretReferences(s *subject) []mention {
	if hasPodSpec(s.ref.GroupKind) {
		return nil
	}
	var reads []mention
	walkSpec(s, isOpaqueToReferences, func(n *node) {
		for field, value := range n.value.Fields() {
			if !isSecretField(field) {
				continue
			}
			for ref := range value.Each() {
				if id := secretID(s, ref); id.Name != "" {
					reads = append(reads, mention{id: id, field: n.path(field), optional: ref.Get("optional").Bool()})
				}
			}
		}
	})
	return reads
}

// writtenSecret returns the Secret that a subject has as its output.
func writtenSecret(s *subject) (secret object.ID, field string) {
	secret = secretID(s, s.spec("writeConnectionSecretToRef"))
	switch s.ref.GroupKind {
	case object.GroupKind{Group: "external-secrets.io", Kind: "ExternalSecret"}:
		secret.Name = cmp.Or(s.spec("target", "name").Text(), s.ref.Name)
	case object.GroupKind{Group: "cert-manager.io", Kind: "Certificate"}:
		secret.Name = s.spec("secretName").Text()
	}
	return secret, s.path + "spec.writeConnectionSecretToRef"
}

// secretSources returns the Secret, if it is composed, and whoever writes it.
func (ix *index) secretSources(user *subject, secret object.ID) []*subject {
	return slices.Concat(ix.find(user, secret), slice.Filter(ix.secretWriters[secret], func(w *subject) bool { return sameCluster(user, w) }))
}

func (in *inference) readsSecret(s *subject, read mention, source edge.Source) {
	sources := in.secretSources(s, read.id)
	// Several resources that write one Secret are all needed.
	in.linkAll(s, sources, source, read.field)

	if len(sources) == 0 && s.cluster.place != remote && !s.edit.Exists() && in.isCompositesSecret(read.id) {
		in.Notes = append(in.Notes, edge.Note{
			Kind: edge.Unholdable, Source: source, Resource: s.holder,
			Message: fmt.Sprintf("%s: %s reads the composite's own connection Secret, which goes with the composite and cannot be held; "+
				"read a composed resource's connection Secret instead.", s.holder.Name, read.field),
		})
	}
}

func (in *inference) isCompositesSecret(secret object.ID) bool {
	xr := in.view.Composite
	own, _ := writtenSecret(&subject{ref: xr.Ref, live: xr.Observed})
	return own == secret
}

// objectReferences finds what a provider-kubernetes Object depends on or patches from.
func (in *inference) objectReferences(s *subject) {
	for i, entry := range s.body.Get("spec", "references").Items() {
		for _, field := range []string{"dependsOn", "patchesFrom"} {
			ref := entry.Get(field)
			want := object.NewRef(cmp.Or(ref.Get("apiVersion").Text(), s.ref.APIVersion()), cmp.Or(ref.Get("kind").Text(), "Object"),
				cmp.Or(ref.Get("namespace").Text(), s.ref.Namespace), ref.Get("name").Text())

			targets := in.find(s, want.ID)
			if want.GroupKind == object.Secret {
				targets = in.secretSources(s, want.ID)
			}
			if len(targets) == 0 {
				want.Namespace = ""
				targets = in.find(s, want.ID)
			}
			in.linkAll(s, targets, edge.Credentials, fmt.Sprintf("%sspec.references[%d].%s", s.path, i, field))
		}
	}
}
