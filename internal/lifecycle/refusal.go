package lifecycle

import (
	"regexp"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

var (
	// updateFailure is how crossplane-runtime and upjet begin the error of an update.
	// provider-kubernetes tries the update while it observes.
	updateFailure = regexp.MustCompile(`(?s)^(async )?update failed|^observe failed.*field is immutable`)
	// needsReplacement matches the refusals that no retry will get past.
	needsReplacement = regexp.MustCompile(`requires replacing it|require resource replacement|field is immutable`)
	// mayPass vetoes the default, for an error that has both kinds of words.
	mayPass = regexp.MustCompile(`(?i)unauthori[sz]ed|unauthenticated|access ?denied|throttl|rate ?(limit|exceeded)|too many requests|` +
		`quota ?exceeded|exceeded quota|connection (refused|reset)|i/o timeout|deadline exceeded`)
)

// concernsPresentSpec reports whether a failure is provably about the spec that
// is desired now, and not about one that has been corrected since.
func concernsPresentSpec(r *inventory.Resource, failure object.Condition) bool {
	if !r.Observed.HasSpecOf(r.Desired) {
		return false
	}
	if failure.Generation != 0 {
		return failure.Generation == r.Observed.Generation()
	}

	// Upjet states no generation, and leaves an error until its next operation ends.
	// While that runs, the resource counts as synced.
	synced := r.Observed.Condition("Synced")
	if synced.True() && !synced.Since.Before(failure.Since) {
		return false
	}
	edited := r.Observed.SpecWrittenAt()
	// A refusal takes less than the second that times are given in. Synced is
	// written by every reconcile, so there it would not outlast a correction.
	followsEdit := failure.Since.After(edited) || failure.Since.Equal(edited) && failure == synced
	return r.Observed.Generation() == 1 || !edited.IsZero() && followsEdit
}
