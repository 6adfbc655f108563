package catalog

import (
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A Fact says that a resource uses whatever lies at the end of a path of edges.
type Fact struct {
	Why string
	// From limits who the fact is about. Without it, it is about any resource
	// but those that the path ends in or only passes through.
	From Kinds
	Path []Hop
}

// IsAbout reports whether the fact applies to a resource that is of, or wraps, some kinds.
func (f Fact) IsAbout(is ...object.GroupKind) bool {
	if f.From != nil {
		return f.From.Has(is...)
	}
	return !slices.ContainsFunc(f.Path, func(h Hop) bool { return (h.Backwards || h.Optional) && h.To.Has(is...) })
}

// Kinds are written "service/Kind", the service being the first label of the
// API group, or just "Kind" for any group.
type Kinds []string

// Has reports whether any of some kinds is listed.
func (ks Kinds) Has(is ...object.GroupKind) bool {
	for _, listed := range ks {
		service, kind, grouped := strings.Cut(listed, "/")
		for _, gk := range is {
			if listed == gk.Kind || grouped && kind == gk.Kind && service == Service(gk.Group) {
				return true
			}
		}
	}
	return false
}

// A Hop follows edges to resources of some kinds.
type Hop struct {
	To        Kinds
	Backwards bool
	// Optional lets a path do without the hop.
	Optional bool
	// Field follows only the edges that come from one field, or from its Ref or Selector.
	Field string
	// Engine is how the target's databaseVersion has to start.
	Engine string
}

func uses(to ...string) Hop   { return Hop{To: to} }
func usedBy(to ...string) Hop { return Hop{To: to, Backwards: true} }

func (h Hop) running(engine string) Hop { h.Engine = engine; return h }
func (h Hop) optional() Hop             { h.Optional = true; return h }
func (h Hop) in(field string) Hop       { h.Field = field; return h }
