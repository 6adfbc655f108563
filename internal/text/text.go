// Package text shapes the strings that end up in names, annotations and messages.
package text

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

const (
	listed = 5
	// HashLength is that of a Hash, and of the end of a name that Crossplane generates.
	HashLength = 12
)

// List joins the first few items and counts the rest.
func List(items []string) string {
	if len(items) > listed {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:listed], ", "), len(items)-listed)
	}
	return strings.Join(items, ", ")
}

// Truncate cuts a string to at most limit bytes, and shows that it did.
func Truncate(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit-len("...")], "") + "..."
}

// Hash returns a short digest of some strings. Keys in clusters are made with
// it, so its result must never change.
func Hash(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:])[:HashLength]
}

// NamePart returns as much of s as may safely begin an object's name.
func NamePart(s string, limit int) string {
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '-'
	}, strings.ToLower(s))
	return strings.Trim(safe[:min(len(safe), limit)], "-")
}
