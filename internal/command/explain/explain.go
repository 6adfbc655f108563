// Package explain says why resources that should be gone are still there. It
// follows Usages and owners to the resources that really block.
package explain

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A Status sums a report up.
type Status int

// The statuses, from good to bad.
const (
	// Clear: nothing is waiting to be deleted.
	Clear Status = iota
	// InProgress: deletions are under way, and nothing is known to be wrong.
	InProgress
	// Stuck: something needs a person.
	Stuck
)

// A Report is the state of some teardowns.
type Report struct {
	// Target is what was asked about. It is empty for everything.
	Target string
	Causes []*Cause
	// Idle is the target, when it is not being deleted.
	Idle []*inventory.Resource
	// Hazards are live resources that an old refused delete would take.
	Hazards []*inventory.Resource

	world *world
}

// A Cause is a resource that blocks, and that nothing else blocks.
type Cause struct {
	Kind     Kind
	Resource *inventory.Resource
	// Usages are those to delete to end a protection, a cycle or a leftover.
	Usages []*inventory.Usage
	// Behind is what waits for it, nearest first.
	Behind []*inventory.Resource
}

// A Query says what to explain.
type Query struct {
	// Kind and Name are empty for every teardown. Kind is as kubectl takes it.
	Kind, Name string
	// Namespace leaves out what is in any other.
	Namespace string
	// Complete is set when an object that is missing is known to be gone, which a
	// dump cannot promise.
	Complete bool
}

// Explain reports on a set of objects.
func Explain(objects []object.Object, q Query) (*Report, error) {
	w, err := newWorld(objects, q.Complete)
	if err != nil {
		return nil, err
	}
	report := &Report{world: w}
	if q.Name != "" {
		report.Target = q.Kind + "/" + q.Name
	}

	scope, targets := w.scope(q)
	var waiting []*inventory.Resource
	for _, r := range scope {
		switch {
		case w.awaitsDeletion(r):
			waiting = append(waiting, r)
		case slices.Contains(targets, r):
			report.Idle = append(report.Idle, r)
		}
	}

	blocked := w.blocks.Descendants(waiting...)
	for _, r := range blocked.Members() {
		if cause := w.cause(r); cause != nil {
			cause.Behind = w.behind(r)
			report.Causes = append(report.Causes, cause)
		}
	}
	slices.SortStableFunc(report.Causes, func(a, b *Cause) int { return int(b.Kind.status() - a.Kind.status()) })

	for _, r := range slices.Concat(scope, blocked.Members()) {
		if w.isHazard(r) && !slices.Contains(report.Hazards, r) {
			report.Hazards = append(report.Hazards, r)
		}
	}
	return report, nil
}

// Status returns the worst status of any cause.
func (r *Report) Status() Status {
	if len(r.Causes) == 0 {
		return Clear
	}
	return r.Causes[0].Kind.status()
}

// Found reports whether the target, or anything that it owned, exists.
func (r *Report) Found() bool { return r.Target == "" || len(r.Causes)+len(r.Idle)+len(r.Hazards) > 0 }

// scope returns the resources that a query is about: its targets and what they
// own. After a background delete, only what a composite owned is left of it.
func (w *world) scope(q Query) (scope, targets []*inventory.Resource) {
	var roots, labelled []*inventory.Resource
	for _, r := range w.resources {
		owner := r.Observed.Controller()
		ownerRef := object.NewRef(owner.Get("apiVersion").Text(), owner.Get("kind").Text(), "", owner.Get("name").Text())
		switch {
		case q.Namespace != "" && r.Ref.Namespace != "" && r.Ref.Namespace != q.Namespace:
		case q.Name != "" && q.matches(r.Ref):
			roots, targets = append(roots, r), append(targets, r)
		case q.Name == "" || q.matches(ownerRef):
			roots = append(roots, r)
		case w.owner[r] == nil && r.Label(names.CompositeLabel).Text() == q.Name:
			labelled = append(labelled, r)
		}
	}
	if len(roots) == 0 {
		// Failing all else, a label names the composite, though not its kind.
		roots = labelled
	}
	owned := w.owns.Descendants(roots...)
	return owned.Members(), targets
}

func (q Query) matches(ref object.Ref) bool {
	kind, group, _ := strings.Cut(strings.ToLower(q.Kind), ".")
	plural, singular := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: ref.Kind})
	return ref.Name == q.Name && (kind == singular.Resource || kind == plural.Resource) &&
		strings.HasPrefix(ref.Group+".", strings.TrimPrefix(group+".", "."))
}
