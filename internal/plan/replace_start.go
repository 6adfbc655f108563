package plan

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// A marker remembers this many specs, so that going back and forth cannot loop.
const rememberedSpecs = 20

// startReplacements writes a marker for each resource that is due. Nothing is
// deleted until that marker is observed.
func (p *planner) startReplacements(markers map[*view.Resource]*view.Replacement) {
	entries := map[*view.Resource][]config.Replacement{}
	for _, entry := range p.config.Replace {
		for _, r := range config.Select(p.view, entry.Resource) {
			entries[r] = append(entries[r], entry)
		}
	}
	due := slice.Filter(p.view.Resources, func(r *view.Resource) bool {
		return r.Exists() && !r.Observed.Terminating() && !r.Skipped && !p.leaves(r) && (asksToBeRecreated(r) || p.keepsFailing(r, entries[r]))
	})
	if len(due) == 0 {
		return
	}

	// The deepest go first, because their replacement includes their users'.
	wave := p.order.Graph.Waves()
	slices.SortStableFunc(due, func(a, b *view.Resource) int { return wave(b) - wave(a) })

	var claimed view.Set
	for _, root := range due {
		if claimed.Has(root) {
			continue
		}
		members := p.withExistingUsers(root)
		obstacles := p.obstacles(root, members, markers[root], entries)
		// An annotation on a user may be only its consent, so it waits with its root.
		if len(obstacles) == 0 || asksToBeRecreated(root) {
			for _, r := range members {
				claimed.Add(r)
			}
		}
		if len(obstacles) > 0 {
			p.say(ReplacementBlocked, "%s is due for replacement, but nothing is deleted: %s.", root.Name, text.List(obstacles))
			continue
		}
		markers[root] = p.start(root, members, markers[root])
	}
}

func (p *planner) start(root *view.Resource, members []*view.Resource, previous *view.Replacement) *view.Replacement {
	state := &view.Replacement{Version: view.MarkerVersion, Stage: view.StageDeleting, Resource: view.MemberOf(root)}
	if previous != nil {
		state.SpecHashes = slices.Clone(previous.SpecHashes[max(len(previous.SpecHashes)-rememberedSpecs+1, 0):])
	}
	state.SpecHashes = append(state.SpecHashes, specHash(root))

	users := slice.Filter(members, func(r *view.Resource) bool { return r != root })
	for _, r := range users {
		state.Users = append(state.Users, view.MemberOf(r))
	}
	p.markReplacing(state, root)
	p.poll()

	message := "Replacing " + root.Name
	if len(users) > 0 {
		message += ", after its users " + list(users)
	}
	p.event(false, "ReplacementStarted", "%s.", message)
	return state
}

func (p *planner) obstacles(root *view.Resource, members []*view.Resource, marker *view.Replacement, entries map[*view.Resource][]config.Replacement) []string {
	var obstacles []string
	if marker != nil && slices.Contains(marker.SpecHashes, specHash(root)) {
		obstacles = append(obstacles, fmt.Sprintf("it has been replaced for this same spec before (delete %s to allow it again)", marker.Marker.Display()))
	}
	for _, r := range members {
		switch obstacle := p.obstacle(r); {
		case obstacle != "":
			obstacles = append(obstacles, obstacle)
		case len(entries[r]) == 0 && !asksToBeRecreated(r):
			obstacles = append(obstacles, r.Name+" uses it and is not opted in")
		case p.leaves(r):
			obstacles = append(obstacles, r.Name+" uses it and is being deleted")
		case r.Observed.InUse() && len(p.usagesOf[r]) == 0:
			obstacles = append(obstacles, "a Usage outside this composite blocks the deletion of "+r.Name)
		}
	}
	linked := p.live.Ancestors(members...)
	for _, r := range linked.Members() {
		if r.Exists() && !r.Barrier && !slices.Contains(members, r) {
			obstacles = append(obstacles, r.Name+" is still linked to it by a Usage")
		}
	}
	return obstacles
}

// asksToBeRecreated honours only an operator's annotation. A template's would be
// on the new object too.
func asksToBeRecreated(r *view.Resource) bool {
	value := r.Observed.Annotation(names.Recreate)
	return value != "" && value != "false" && r.Desired.Annotation(names.Recreate) == ""
}

// keepsFailing reports whether the update to the desired spec has been refused
// for long enough, in words that an entry accepts.
func (p *planner) keepsFailing(r *view.Resource, entries []config.Replacement) bool {
	if len(entries) == 0 {
		return false
	}
	failure := r.Observed.Failure()
	if !updateFailure.MatchString(failure.Message) || failure.Since.IsZero() || !concernsPresentSpec(r, failure) {
		return false
	}

	for _, entry := range entries {
		matches := needsReplacement.MatchString(failure.Message) && !mayPass.MatchString(failure.Message)
		if entry.ErrorMatches != nil {
			matches = entry.ErrorMatches.MatchString(failure.Message)
		}
		deadline := failure.Since.Add(entry.After)
		if matches && p.now.After(deadline) {
			return true
		}
		if matches {
			p.callAgainBy(deadline)
		}
	}
	return false
}

func specHash(r *view.Resource) string {
	fields := r.Desired.Struct().AsMap()
	// Neither metadata nor a new API version is a change of spec.
	for _, field := range []string{"apiVersion", "metadata", "status"} {
		delete(fields, field)
	}
	data, _ := json.Marshal(fields) //nolint:errchkjson // AsMap returns only what JSON can hold.
	return text.Hash(string(data))
}
