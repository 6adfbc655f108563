// Package plan decides what happens to each resource and each Usage: keep,
// hold, release or withhold. It is pure, and knows nothing of how its decisions
// are written out.
package plan

import (
	"time"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// A Plan is everything that one call decides.
type Plan struct {
	Mode v1beta1.Mode
	// UsageGroup is the API group of the Usages to write.
	UsageGroup string

	// Edges are the logical graph, and Positions are its nodes.
	Edges     []edge.Edge
	Positions []Position

	// Links are the Usages that should exist, as far as they can be written.
	Links []*Link
	// Barriers stand in for groups of edges in Links.
	Barriers []*view.Resource
	// Kept are Usages that nobody asks for any more, and that cannot go yet.
	Kept []Kept
	// Holds are resources that are on their way out, and that cannot go yet.
	Holds []Hold
	// Omitted must not be desired, whether or not earlier steps ask for it.
	Omitted []*view.Resource

	// Foreground are nested composites that must outlast their own resources.
	Foreground []*view.Resource
	// StaleAttempts carry the record of a refused delete, which must not be replayed.
	StaleAttempts []*view.Resource

	Replacements []*view.Replacement
	Departures   []view.Member

	Restore *view.Restore
	// Adopted are objects of ours that an earlier composite of this name left.
	Adopted []object.Object

	// Lookups, Schemas and Searches are required of Crossplane. A search is for
	// all of a kind that has the composite's label.
	Lookups, Schemas, Searches []object.Ref
	// CallAgainIn is zero unless something is due that no event may announce.
	CallAgainIn time.Duration

	// Incomplete is set while a wanted resource is withheld or being replaced.
	Incomplete bool
	// Unwritten is set while a Usage that should exist cannot be written.
	Unwritten bool

	Findings []Finding
	Events   []Event
	// Ambiguities counts the fields that gave no edge.
	Ambiguities int
}

// A Position is a resource's place in the order.
type Position struct {
	Resource *view.Resource
	Wave     int
	Uses     []*view.Resource
}

// A Link blocks the deletion of Of: while By exists, or outright if By is nil.
type Link struct {
	By, Of *view.Resource
	Reason string
	Replay bool
	// Live is the Usage that already carries the link, if there is one.
	Live *view.Usage
	// Supersedes is a Usage that is terminating and will never come into force.
	Supersedes *view.Usage

	handWritten bool
	// deferred links would close a cycle of live Usages.
	deferred bool
	// awaitsEnd is set until each composed end has been observed.
	awaitsEnd bool
}

// InForce reports whether the link blocks deletes now.
func (l *Link) InForce() bool { return l.Live != nil && l.Live.InForce() }

// Kept is a Usage that stays as it is, but for its replay.
type Kept struct {
	Usage  *view.Usage
	Replay bool
	// Retiring is false for a Usage that keeps the order of a removal.
	Retiring bool
}

// A Hold keeps a resource desired.
type Hold struct {
	Resource *view.Resource
	// Enforced is false when the resource only waits for Usages to retire.
	Enforced bool
	// Awaits are dropped Usages that may still block its deletion.
	Awaits []object.Ref
	// Unlabel are labels that it loses, so that a selector moves on.
	Unlabel []string
}

// An Event marks a change.
type Event struct {
	Warning         bool
	Reason, Message string
}
