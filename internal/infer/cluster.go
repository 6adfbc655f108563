package infer

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A cluster is where an object lives. The zero cluster is the control plane.
type cluster struct {
	// config is the name of the ProviderConfig that reaches it.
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

func (a cluster) mayBe(b cluster) bool {
	switch {
	case a.config == "" || b.config == "":
		return a.place != remote && b.place != remote
	case a.place == unknown || b.place == unknown:
		return a.config == b.config
	}
	return a.place == b.place && (a.config == b.config || a.kubeconfig == b.kubeconfig && (a.place == local || a.kubeconfig.Name != ""))
}

func sameCluster(a, b *subject) bool { return a.cluster.mayBe(b.cluster) }

// placeManifests finds the cluster of each wrapped manifest. A ProviderConfig may
// be wrapped too, so those that are not go first.
func (ix *index) placeManifests() {
	for _, throughWrapped := range []bool{false, true} {
		for _, s := range ix.subjects {
			if s.wrapped() {
				s.cluster = ix.clusterBehind(s.wrapper, throughWrapped)
			}
		}
	}
}

// clusterBehind returns the cluster that an Object or a Release acts on.
func (ix *index) clusterBehind(s *subject, throughWrapped bool) cluster {
	c := cluster{config: s.providerConfig(), place: unknown}
	configs := slices.DeleteFunc(ix.providerConfigs(s), func(config *subject) bool { return config.wrapped() && (!throughWrapped || config.wrapper == s) })
	if len(configs) != 1 {
		return c
	}
	switch credentials := configs[0].spec("credentials"); {
	case credentials.Get("source").Text() == "InjectedIdentity":
		c.place = local
	case credentials.Len() > 0:
		c.place, c.kubeconfig = remote, secretID(configs[0], credentials.Get("secretRef"))
	}
	return c
}
