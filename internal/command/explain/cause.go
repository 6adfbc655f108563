package explain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
)

// A Kind is a reason for a resource to block.
type Kind string

// The kinds of cause.
const (
	ObserveFails       Kind = "its provider fails to observe it"
	DeleteFails        Kind = "its provider fails to delete it"
	MissingCredentials Kind = "its credentials are missing"
	Paused             Kind = "it is paused"
	Protected          Kind = "it is protected"
	Cycle              Kind = "its Usages form a cycle"
	StillWanted        Kind = "nothing is deleting it"
	LeftoverUsage      Kind = "a Usage has outlived its user"
	Deleting           Kind = "it is being deleted, and no error is reported"
	Released           Kind = "nothing blocks it any more, and its delete will be retried"
)

func (k Kind) status() Status {
	if k == Deleting || k == Released {
		return InProgress
	}
	return Stuck
}

var missingCredentials = regexp.MustCompile(
	`(?i)cannot get (referenced )?(cluster)?provider ?config|cannot (get|extract) credentials|(providerconfig|secret)\S* "[^"]*" not found`)

// cause returns why a resource blocks, or nil if it only waits for another.
func (w *world) cause(r *inventory.Resource) *Cause {
	because := func(kind Kind, usages ...*inventory.Usage) *Cause {
		return &Cause{Kind: kind, Resource: r, Usages: usages}
	}
	waits := len(w.blocks.Successors(r)) > 0

	if r.Observed.Terminating() {
		if kind := terminatingCause(r); kind != Deleting || !waits {
			return because(kind)
		}
		return nil
	}
	if guards := w.guards(r); guards != nil {
		return because(Protected, guards...)
	}
	if cycle := w.cycleAt(r); cycle != nil {
		return because(Cycle, cycle...)
	}

	switch {
	case waits:
		return nil
	case !w.awaitsDeletion(r):
		return because(StillWanted)
	}
	if leftovers := w.leftovers(r); len(leftovers) > 0 {
		return because(LeftoverUsage, leftovers...)
	}
	return because(Released)
}

// leftovers returns the Usages that will not go although their user has. One that
// has an owner goes when the collector or the function gets to it.
func (w *world) leftovers(r *inventory.Resource) []*inventory.Usage {
	return slices.DeleteFunc(slices.Clone(w.usagesOf[r]), func(u *inventory.Usage) bool {
		return u.Observed.Terminating() || u.Observed.Get("metadata", "ownerReferences").IsSet()
	})
}

func terminatingCause(r *inventory.Resource) Kind {
	switch failure := r.Observed.Failure().Message; {
	case r.Observed.Paused():
		return Paused
	case failure == "":
		return Deleting
	case missingCredentials.MatchString(failure):
		return MissingCredentials
	case strings.Contains(failure, "delete failed"):
		return DeleteFails
	}
	return ObserveFails
}

// guards returns the Usages that protect a resource outright.
func (w *world) guards(r *inventory.Resource) []*inventory.Usage {
	var guards []*inventory.Usage
	for _, u := range w.usagesOf[r] {
		if u.By == nil && !u.Observed.Terminating() {
			guards = append(guards, u)
		}
	}
	return guards
}

// cycleAt returns the Usages of a cycle. Only the first resource on it answers,
// so that it is reported once.
func (w *world) cycleAt(r *inventory.Resource) []*inventory.Usage {
	for _, next := range w.blocks.Successors(r) {
		if !w.onCycle(r, next) {
			continue
		}
		path := append([]*inventory.Resource{r}, w.blocks.Path(next, r)...)
		if slices.ContainsFunc(path, func(other *inventory.Resource) bool { return other.Index() < r.Index() }) {
			return nil
		}
		var usages []*inventory.Usage
		for i, of := range path[:len(path)-1] {
			if at := slices.IndexFunc(w.usagesOf[of], func(u *inventory.Usage) bool { return u.By == path[i+1] }); at >= 0 {
				usages = append(usages, w.usagesOf[of][at])
			}
		}
		return usages
	}
	return nil
}
