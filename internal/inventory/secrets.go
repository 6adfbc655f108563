package inventory

import (
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// Redact makes text that someone else wrote safe to show: it takes out every
// credential, connection detail and Secret value that is known.
func (inv *Inventory) Redact(s string) string { return text.Redact(s, inv.secrets()) }

func (c Contents) secrets() []string {
	var secrets []string
	if c.Secrets != nil {
		secrets = c.Secrets()
	}
	for _, objects := range []map[string]object.Object{c.Desired, c.Observed} {
		for _, o := range objects {
			secrets = append(secrets, o.SecretValues()...)
		}
	}
	return secrets
}
