package infer

import (
	"cmp"
	"regexp"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// A podIdentity gives a ServiceAccount its rights in a cloud.
type podIdentity struct {
	*subject

	account object.ID
}

// federatedAccount is how Azure's and Google's workload identities name a ServiceAccount.
var federatedAccount = regexp.MustCompile(`^system:serviceaccount:([\w-]+):([\w.-]+)$|\.svc\.id\.goog\[([\w-]+)/([\w.-]+)\]$`)

func podIdentitiesOf(s *subject) []podIdentity {
	identity := func(namespace, name string) []podIdentity {
		return []podIdentity{{s, object.ID{GroupKind: serviceAccount, Namespace: namespace, Name: name}}}
	}
	parameters := s.Body.Get("spec")
	if s.Managed {
		parameters = parameters.Get("forProvider")
	}
	if s.Ref.Kind == "PodIdentityAssociation" {
		return identity(parameters.Get("namespace").Text(), parameters.Get("serviceAccount").Text())
	}
	if value := cmp.Or(parameters.Get("subject").Text(), parameters.Get("member").Text()); value != "" {
		if match := federatedAccount.FindStringSubmatch(value); match != nil {
			return identity(match[1]+match[3], match[2]+match[4])
		}
	}
	return nil
}

// podIdentityOf links the pod identity of a ServiceAccount. Several may be for as many clusters.
func (in *inference) podIdentityOf(s *subject, account mention) {
	identities := slice.Filter(in.podIdentities, func(p podIdentity) bool { return p.account == account.id })
	identities = slice.Prefer(identities, func(p podIdentity) bool { return p.Spec("forProvider", "clusterName").Text() == s.Account() })
	if len(identities) == 1 {
		in.linkWeakly(s, []*subject{identities[0].subject}, edge.Kubernetes, account.field)
	}
}

// defaultPodIdentities links those of the ServiceAccounts that a chart names after its release, or after itself.
func (in *inference) defaultPodIdentities(r release) {
	for _, p := range in.podIdentities {
		makers := in.makers(p.account, r.cluster)
		isNamedAfterChart := p.account.Namespace == r.namespace && p.account.Name == r.chart.Name
		if len(makers) == 0 && isNamedAfterChart || len(makers) == 1 && makers[0].is(r.subject) {
			in.podIdentityOf(r.subject, mention{id: p.account, field: r.Path("metadata", "name")})
		}
	}
}
