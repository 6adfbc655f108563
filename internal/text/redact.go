package text

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

const (
	redacted = "[redacted]"
	// Replacing shorter values, such as a flag of "1", would garble every message.
	shortestSecret = 4
)

var (
	urlPassword   = regexp.MustCompile(`(://[^\s:/@]*:)[^\s@]+@`)
	namedPassword = regexp.MustCompile(`(?i)((?:password|passwd|token|secret_?key)"?=|(?:password|identified by) ')[^\s'&;,]+`)
)

// Redact takes secrets out of text that someone else wrote, such as a
// provider's error: the given values, and whatever is written like a password.
func Redact(s string, secrets []string) string {
	// Longest first, or a secret that contains another would be left in part.
	secrets = slices.Clone(secrets)
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, secret := range secrets {
		if secret = strings.TrimSpace(secret); len(secret) >= shortestSecret {
			s = strings.ReplaceAll(s, secret, redacted)
		}
	}
	s = urlPassword.ReplaceAllString(s, "${1}"+redacted+"@")
	return namedPassword.ReplaceAllString(s, "${1}"+redacted)
}
