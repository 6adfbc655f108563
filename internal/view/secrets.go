package view

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// Redact makes text that someone else wrote safe to show: it takes out every
// credential, connection detail and Secret value of the request.
func (v *View) Redact(s string) string {
	if v.secrets == nil {
		v.secrets = secretsOf(v.req)
	}
	return text.Redact(s, v.secrets)
}

func secretsOf(req *fnv1.RunFunctionRequest) []string {
	secrets := []string{}
	addAll := func(values map[string][]byte) {
		for _, value := range values {
			secrets = append(secrets, string(value))
		}
	}
	add := func(r *fnv1.Resource) {
		addAll(r.GetConnectionDetails())
		secrets = append(secrets, object.From(r.GetResource()).SecretValues()...)
	}

	for _, credentials := range req.GetCredentials() {
		addAll(credentials.GetCredentialData().GetData())
	}
	for _, state := range []*fnv1.State{req.GetObserved(), req.GetDesired()} {
		add(state.GetComposite())
		for _, r := range state.GetResources() {
			add(r)
		}
	}
	return secrets
}
