package cluster

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A View is what could be read of a cluster. A dump has only Objects, and perhaps Gaps.
type View struct {
	Objects []object.Object
	// Gaps say what could not be read, and why.
	Gaps []string

	// Versions has those at which each kind is served, the preferred one first.
	Versions map[object.GroupKind][]string
	// Undiscovered are the API groups that did not say what they serve.
	Undiscovered map[string]bool
	// Unread are the kinds of which an object could not be fetched.
	Unread map[object.GroupKind]bool
}

func (v *View) discovered(group string) bool { return v.Versions != nil && !v.Undiscovered[group] }

// Sees reports whether an object of a kind is known to be gone if it is referred to and missing.
func (v *View) Sees(gk object.GroupKind) bool { return v.discovered(gk.Group) && !v.Unread[gk] }

// Lacks reports whether a kind is known not to be served at a version.
func (v *View) Lacks(ref object.Ref) bool {
	return v.discovered(ref.Group) && !slices.Contains(v.Versions[ref.GroupKind], ref.Version)
}
