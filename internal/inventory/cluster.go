package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// A Cluster is where an object lives. The zero Cluster is the control plane.
type Cluster struct {
	// config is from the name of the ProviderConfig that reaches it.
	config string
	place  place
	// kubeconfig is the Secret that reaches a remote one.
	kubeconfig object.ID
}

type place int

const (
	local place = iota
	remote
	// unknown is behind a ProviderConfig that is out of sight, and may well be local.
	unknown
)

// IsLocal reports whether the cluster is known to be the control plane.
func (c Cluster) IsLocal() bool { return c.place == local }

// IsRemote reports whether it is known to be another.
func (c Cluster) IsRemote() bool { return c.place == remote }

// MayBe is false for two clusters that are taken to differ.
func (c Cluster) MayBe(other Cluster) bool {
	switch {
	case c.config == "" || other.config == "":
		return !c.IsRemote() && !other.IsRemote()
	case c.place == unknown || other.place == unknown:
		return c.config == other.config
	case c.IsLocal() || other.IsLocal():
		return c.place == other.place
	}
	return c.config == other.config || c.kubeconfig.Name != "" && c.kubeconfig == other.kubeconfig
}

// placeManifests finds the cluster of each manifest. A ProviderConfig may be a
// manifest too, so it counts only in a second pass, once its own cluster is known.
func (ns *Nodes) placeManifests() {
	manifests := slice.Filter(ns.All, (*Node).Wrapped)
	for _, n := range manifests {
		n.Cluster = clusterBehind(n.Wrapper, slice.Filter(ns.ConfigsOf(n.Wrapper), func(config *Node) bool { return !config.Wrapped() }))
	}
	for _, n := range manifests {
		n.Cluster = ns.ClusterBehind(n.Wrapper)
	}
}

// ClusterBehind returns the cluster that an Object or a Release acts on.
func (ns *Nodes) ClusterBehind(n *Node) Cluster {
	return clusterBehind(n, slice.Filter(ns.ConfigsOf(n), func(config *Node) bool { return config.Wrapper != n }))
}

// clusterName leaves out the words by which the configs of two providers for one cluster differ.
func clusterName(config string) string {
	parts := slices.DeleteFunc(strings.Split(config, "-"), func(part string) bool {
		return slices.Contains([]string{"helm", "kubernetes", "k8s", "provider", "config"}, part)
	})
	return cmp.Or(strings.Join(parts, "-"), "default")
}

func clusterBehind(n *Node, configs []*Node) Cluster {
	c := Cluster{config: clusterName(n.Account()), place: unknown}
	if len(configs) != 1 {
		return c
	}
	switch credentials := configs[0].Spec("credentials"); {
	case credentials.Get("source").Text() == "InjectedIdentity":
		c.place = local
	case credentials.Len() > 0:
		c.place, c.kubeconfig = remote, configs[0].Secret(credentials.Get("secretRef"))
	}
	return c
}
