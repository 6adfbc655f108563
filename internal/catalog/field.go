package catalog

import (
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A Field is one that may point at other resources without saying their kind.
type Field struct {
	// Of is the kind that has the field, and Managed says that it is a provider's.
	Of      object.GroupKind
	Managed bool
	// Stem is the field's name less Ref or Selector, and Parent that of the field around it.
	Parent, Stem string
}

// NamesSomething is false for a field such as name or id, which says only what part of its target it holds.
func (f Field) NamesSomething() bool { return len(trimAttributes(words(f.Stem))) > 0 }

// SharesWord reports whether the field and a kind have any word in common.
func (f Field) SharesWord(kind string) bool { return shared(words(f.Stem), words(kind)) > 0 }

// FillsList reports whether a selector takes all its matches. One for a single
// value takes the first, which we cannot know. The provider's own answer, once
// it has resolved the selector, replaces this guess.
func (f Field) FillsList() bool {
	if name := strings.ToLower(f.Stem); singular(name) != name {
		return true
	}
	// Upjet gives list fields a singular selector. Subnets and security groups
	// come in lists, except for the things that sit in or attach to just one.
	stem, user := trimAttributes(words(f.Stem)), words(f.Of.Kind)
	switch {
	case IsAttachment(f.Of.Kind) || endsWith(user, "rule"):
		return false
	case endsWith(stem, "subnet"):
		return !slices.ContainsFunc([]string{"instance", "gateway", "interface", "target", "machine"}, func(noun string) bool { return endsWith(user, noun) })
	}
	return endsWith(stem, "securitygroup")
}

// IsAttachment reports whether a kind only joins or configures other resources.
func IsAttachment(kind string) bool {
	list := words(kind)
	return len(list) > 1 && slices.Contains([]string{"attachment", "association", "policy", "member", "binding", "permission"}, list[len(list)-1])
}
