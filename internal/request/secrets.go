package request

import fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

// secretsOf returns a request's credentials and connection details.
func secretsOf(req *fnv1.RunFunctionRequest) []string {
	var secrets []string
	add := func(values map[string][]byte) {
		for _, value := range values {
			secrets = append(secrets, string(value))
		}
	}
	for _, credentials := range req.GetCredentials() {
		add(credentials.GetCredentialData().GetData())
	}
	for _, state := range []*fnv1.State{req.GetObserved(), req.GetDesired()} {
		add(state.GetComposite().GetConnectionDetails())
		for _, r := range state.GetResources() {
			add(r.GetConnectionDetails())
		}
	}
	return secrets
}
