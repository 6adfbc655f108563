package plan

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// errorBytes leaves room in the condition for more than one provider's error.
const errorBytes = 400

// watchDepartures finds what is going, and asks after what is no longer observed.
func (p *planner) watchDepartures() {
	for _, r := range p.view.All() {
		if r.Remembered && !r.Exists() {
			p.Lookups = append(p.Lookups, r.Ref)
		}
		if r.Observed.InUse() {
			p.Lookups = append(p.Lookups, r.Awaited()...)
		}

		_, lingers := p.view.Lingering(r)
		if !r.Barrier && !r.Skipped && (lingers || r.Exists() && (p.leaves(r) || r.Composed && r.Observed.Terminating())) {
			p.going.Add(r)
		}
	}
}

// listDepartures picks the resources for a marker to remember. One that uses
// nothing has no Usage to be remembered by, once its delete is accepted. That
// matters for the last of an ordered removal, and for a newcomer's rival.
func (p *planner) listDepartures() {
	if !p.enforcing() {
		return
	}
	for _, r := range p.view.Resources {
		wasHeld := r.Observed.Annotation(names.Held) == "true"
		if wasHeld && !p.replacing[r.Name] && p.released.Has(r) && !r.Skipped && len(p.live.Successors(r)) == 0 {
			p.departing.Add(r)
		}
	}
	for _, r := range p.view.Departures {
		if _, lingers := p.view.Lingering(r); lingers {
			p.departing.Add(r)
		}
	}
	for _, r := range p.departing.Members() {
		p.Departures = append(p.Departures, view.Member{Name: r.Name, Object: r.Ref})
	}
	slices.SortFunc(p.Departures, func(a, b view.Member) int { return strings.Compare(a.Object.String(), b.Object.String()) })
}

// reportStuck names the removals that take too long. We never give up on one:
// only a person can tell what it is safe to leave behind.
func (p *planner) reportStuck() {
	var slow, wanted []*view.Resource
	for _, r := range p.going.Members() {
		live := r.Observed
		if !r.Exists() {
			live, _ = p.view.Lingering(r)
		}
		stays := r.Composed && !p.leaves(r) && !p.withheld.Has(r)
		if stays && r.Observed.Terminating() {
			wanted = append(wanted, r)
		}
		if stays || r.Exists() && !live.Terminating() {
			continue
		}

		if live.Exists() && !live.Terminating() && !r.Composed && slices.ContainsFunc(p.view.Named(r.Name), (*view.Resource).Exists) {
			p.say(Held, "%s was left behind: its key %s now has another object. What it used stays until you delete it, or %s.", r.Ref.Display(), r.Name, howToSkip(r))
			continue
		}

		deadline := live.DeletedAt().Add(p.config.StuckAfter)
		if live.Terminating() && !p.now.Before(deadline) {
			p.sayStuck(r, live)
			continue
		}
		slow = append(slow, r)
		p.poll()
		if live.Terminating() {
			p.callAgainBy(deadline)
		}
	}
	if len(slow) > 0 {
		p.say(Pending, "Waiting for the deletion of: %s.", list(slow))
	}
	p.reportWanted(wanted)
}

// reportWanted names what is terminating although the pipeline asks for it.
func (p *planner) reportWanted(terminating []*view.Resource) {
	var slow []*view.Resource
	for _, r := range terminating {
		deadline := r.Observed.DeletedAt().Add(p.config.StuckAfter)
		if p.now.Before(deadline) {
			slow = append(slow, r)
			p.callAgainBy(deadline)
			continue
		}
		p.say(Stuck, "%s (%s) is wanted, but stuck: %s A delete cannot be taken back. To keep its data, give it an orphaning policy, "+
			"and it is created again under its external name.", r.Name, r.Ref.Display(), p.describeStuck(r.Observed))
	}
	if len(slow) > 0 {
		p.say(Pending, "Wanted, but being deleted: %s. Each is created again once it is gone.", list(slow))
	}
}

func (p *planner) describeStuck(live object.Object) string {
	message := "it has been terminating since " + live.DeletedAt().UTC().Format(time.RFC3339) + "."
	if failure := live.Failure().Message; failure != "" {
		message += fmt.Sprintf(" Its provider says %q.", text.Truncate(p.view.Redact(failure), errorBytes))
	}
	return message
}

func (p *planner) sayStuck(r *view.Resource, live object.Object) {
	var message strings.Builder
	fmt.Fprintf(&message, "%s (%s) is stuck: %s", r.Name, r.Ref.Display(), p.describeStuck(live))
	behind := p.live.Descendants(r)
	if waiting := slice.Filter(behind.Members(), func(w *view.Resource) bool { return w != r && p.leaves(w) && w.Exists() }); len(waiting) > 0 {
		fmt.Fprintf(&message, " Waiting behind it: %s.", list(waiting))
	}
	p.say(Stuck, "%s Fix the cause, or to stop waiting, %s.", message.String(), howToSkip(r))
}

func howToSkip(r *view.Resource) string {
	return fmt.Sprintf("annotate %s with %s=true", r.Ref.Display(), names.Skip)
}
