// Package finding is what the function has to tell. One type serves the
// condition, events and the commands.
package finding

import (
	"fmt"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
)

// A Reason says why the order is, or is not, in force. A higher one matters more.
type Reason int

// The reasons of the condition.
const (
	Ordered Reason = iota
	Pending
	Incomplete
	Replacing
	ReplacementBlocked
	Held
	Stuck
	ReportOnly
)

// String returns the reason as the condition gives it.
func (r Reason) String() string {
	return [...]string{"Ordered", "Pending", "Incomplete", "Replacing", "ReplacementBlocked", "Held", "Stuck", "ReportOnly"}[r]
}

// NeedsPerson reports whether waiting will not help.
func (r Reason) NeedsPerson() bool {
	return r == Incomplete || r == ReplacementBlocked || r == Held || r == Stuck
}

// A Kind says more than a reason does. Events and the JSON of plan show it.
type Kind string

// The ways in which the order may be incomplete.
const (
	Ambiguous Kind = "Ambiguous"
	Cycle     Kind = "Cycle"
	// Unholdable is a dependency on something that no Usage can hold.
	Unholdable Kind = "Unholdable"
	// Undecided is a condition that cannot be evaluated.
	Undecided Kind = "Undecided"
	// Unmatched is a reference to nothing that is known. Only files give it.
	Unmatched Kind = "Unmatched"
	// Unseen is a nested composite that could not be looked into.
	Unseen Kind = "Unseen"
	// Unenforced is an edge that gets no Usage.
	Unenforced Kind = "Unenforced"
)

// The kinds that leave the order in force, but put data at risk.
const (
	// Orphaned is a resource that is kept on purpose, without what it needs or holds.
	Orphaned Kind = "Orphaned"
	// Unprotected is an entry of protect that matches nothing.
	Unprotected Kind = "Unprotected"
)

// The kinds that mark a moment, and so are events and no part of the condition.
const (
	ReplacementStarted  Kind = "ReplacementStarted"
	ReplacementStopped  Kind = "ReplacementStopped"
	ReplacementFinished Kind = "ReplacementFinished"
)

// A Finding is one thing to tell. Its message is the same from call to call: it
// gives times, never durations.
type Finding struct {
	Reason  Reason
	Kind    Kind
	Message string
	// Topic is the start of the message, if the rest may change without being news.
	Topic string

	// Resource, Field and Candidates are set where a finding is about one field.
	Resource   *inventory.Resource
	Field      string
	Candidates []*inventory.Resource
}

// New returns a finding whose kind is its reason.
func New(reason Reason, format string, args ...any) Finding {
	return Finding{Reason: reason, Kind: Kind(reason.String()), Message: fmt.Sprintf(format, args...)}
}

// Gap returns a finding that the order is incomplete, for a resource if one is given.
func Gap(kind Kind, r *inventory.Resource, format string, args ...any) Finding {
	return Finding{Reason: Incomplete, Kind: kind, Resource: r, Message: fmt.Sprintf(format, args...)}
}

// Risk returns a finding that leaves the condition true.
func Risk(kind Kind, r *inventory.Resource, format string, args ...any) Finding {
	return Finding{Reason: Ordered, Kind: kind, Resource: r, Message: fmt.Sprintf(format, args...)}
}

// NeedsReview reports whether the author of the resources has something to look at.
func (f Finding) NeedsReview() bool {
	return f.Reason.NeedsPerson() || f.Kind == Orphaned || f.Kind == Unprotected
}

// IsEvent reports whether the finding is told once, in the call that makes it.
func (f Finding) IsEvent() bool {
	return f.Kind == ReplacementStarted || f.Kind == ReplacementStopped || f.Kind == ReplacementFinished
}
