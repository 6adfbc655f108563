package catalog

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

// ShortestIdentifier is the length below which a value proves nothing.
const ShortestIdentifier = 8

var (
	// cloudID matches IDs such as subnet-0a1b2c3d, and UUIDs.
	cloudID = regexp.MustCompile(`^(?:[a-z]+(?:-[a-z]+)*-[0-9a-f]{8,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)
	// random matches a run in which letters and digits take turns, as no word or version has them.
	random = regexp.MustCompile(`[0-9][A-Za-z]+[0-9]+[A-Za-z0-9]{2}|[A-Za-z0-9][0-9]+[A-Za-z]+[0-9][A-Za-z0-9]|[A-Za-z0-9]{2}[0-9][A-Za-z]+[0-9]`)
	// serial matches a long number, with a prefix or without.
	serial = regexp.MustCompile(`^(?:[0-9]{9,}|[A-Za-z]+[-_]?[0-9]{6,})$`)
	email  = regexp.MustCompile(`^[\w.+-]+@[\w-]+(?:\.[\w-]+)+$`)
	host   = regexp.MustCompile(`^(?:[\w-]+\.){2,}[A-Za-z]{2,}(?:[:/].*)?$`)
	// oneToken leaves out prose, and times.
	oneToken  = regexp.MustCompile(`^[\w./:@|~+=-]+$`)
	timestamp = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
)

// IsGlobalID reports whether a value has a form that only an identifier has.
func IsGlobalID(value string) bool {
	return len(value) >= ShortestIdentifier && (strings.HasPrefix(value, "arn:") || strings.Count(value, "/") >= 3 || cloudID.MatchString(value))
}

// IsDistinctive reports whether a value in a status field is unlikely to stand elsewhere by chance.
func IsDistinctive(field, value string) bool {
	if len(value) < ShortestIdentifier || !oneToken.MatchString(value) || timestamp.MatchString(value) {
		return false
	}
	if IsGlobalID(value) || email.MatchString(value) || random.MatchString(value) {
		return true
	}
	name := words(field)
	if ip, err := netip.ParseAddr(value); err == nil {
		return ip.IsGlobalUnicast() && hasAny(name, addressWords)
	}
	return host.MatchString(Canonical(value)) && hasAny(name, addressWords) || serial.MatchString(value) && slices.Contains(name, "id")
}

// Canonical spells an identifier one way: Azure ignores case, Google takes a self
// link with or without its host, and an address may have any scheme.
func Canonical(id string) string {
	if strings.HasPrefix(id, "/subscriptions/") {
		return strings.ToLower(id)
	}
	if i := strings.Index(id, "/projects/"); i >= 0 && strings.Contains(id[:i], "googleapis.com") {
		return id[i+1:]
	}
	if _, rest, hasScheme := strings.Cut(id, "://"); hasScheme {
		return strings.TrimSuffix(rest, "/")
	}
	return id
}

var (
	addressWords = []string{"address", "dns", "domain", "endpoint", "fqdn", "host", "hostname", "ip", "issuer", "server", "uri", "url"}
	// scopeWords name what many resources share, and traceWords what says nothing of identity.
	scopeWords = []string{"account", "owner", "tenant", "subscription", "org", "region", "location", "availability"}
	traceWords = []string{"checksum", "digest", "etag", "fingerprint", "hash", "image", "revision", "sha", "type", "version", "class", "sku", "size"}
	// ownWords start the names of further IDs that a resource has of its own.
	ownWords = []string{"app", "client", "default", "main", "object", "principal", "resource", "unique"}
)

// IsOwnValue reports whether a status field says something of the resource itself,
// and does not point at another. In a free-form status, only the author knows.
func IsOwnValue(kind, field string, freeForm bool) bool {
	name, own := words(field), kindWords(kind)
	stem := trimAttributes(name)
	switch {
	case len(stem) == 0 || shared(stem, own) == len(stem):
		return true
	case hasAny(stem, traceWords), hasAny(stem, scopeWords) && !endsWith(stem, "serviceaccount"):
		return false
	case freeForm, slices.Contains(own, stem[0]), slices.Contains(ownWords, stem[0]):
		return true
	}
	isPointer := hasAny(name[len(stem):], []string{"id", "arn", "identifier", "link"})
	return !isPointer && !contradicts(stem, own, "")
}

func hasAny(list, wanted []string) bool { return shared(list, wanted) > 0 }
