// Package edge is the vocabulary that inference, rules and the plan share.
package edge

import (
	"fmt"

	"github.com/deletion-order/function-deletion-order/internal/view"
)

// A Source is a kind of evidence. A lower one is stronger.
type Source int

// The sources, strongest first.
const (
	// HandWritten is a Usage that the pipeline asks for. Nothing can overrule it.
	HandWritten Source = iota
	Rule
	Reference
	Credentials
	Kubernetes
	Value
	External
	// Remembered is an observed Usage whose user has been removed.
	Remembered
	BuiltIn
)

// String returns the name that plans print.
func (s Source) String() string {
	return [...]string{"Usage", "Rule", "References", "Credentials", "Kubernetes", "Values", "External", "Remembered", "BuiltIn"}[s]
}

// Evidence says why one resource uses another.
type Evidence struct {
	Source Source
	// Detail is a field's path, a rule's place in the input, or a known fact.
	Detail string
	// Group identifies the step of a rule that joins two groups of resources.
	Group string
	// Undecided is set for a rule whose condition could not be evaluated.
	Undecided bool
}

// Names reports whether the user itself states the dependency, so that it would
// break without its target.
func (e *Evidence) Names() bool {
	return e.Source != Rule && e.Source != Remembered && e.Source != BuiltIn
}

// An Edge says that User must be gone before the deletion of Used starts.
type Edge struct {
	User, Used *view.Resource
	// Evidence is the strongest that there is.
	*Evidence
	// Naming is the strongest evidence that names Used, if any does.
	Naming *Evidence
}

// New returns an edge with one piece of evidence.
func New(user, used *view.Resource, evidence *Evidence) Edge {
	e := Edge{User: user, Used: used, Evidence: evidence}
	if evidence.Names() {
		e.Naming = evidence
	}
	return e
}

// Ends makes an Edge part of a graph.
func (e Edge) Ends() (from, to *view.Resource) { return e.User, e.Used }

// String returns the edge with its evidence, as a Usage's reason gives it.
func (e Edge) String() string {
	return fmt.Sprintf("%s uses %s: %s", e.User.Name, e.Used.Name, e.Detail)
}

// A NoteKind is a way in which the order may be incomplete.
type NoteKind string

// The kinds of note.
const (
	Ambiguous NoteKind = "Ambiguous"
	Cycle     NoteKind = "Cycle"
	// Unholdable is a dependency on something that no Usage can hold.
	Unholdable NoteKind = "Unholdable"
)

// A Note says where the order may be incomplete, and what to do.
type Note struct {
	Kind     NoteKind
	Resource *view.Resource
	// Field and Candidates are set for an ambiguous field.
	Field      string
	Candidates []*view.Resource
	Message    string
}
