package lifecycle

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// errorBytes leaves room in the condition for more than one provider's error.
const errorBytes = 400

// reportStuck names the removals that take too long. We never give up on one:
// only a person can tell what it is safe to leave behind.
func (h *holder) reportStuck() {
	var slow, wanted []*inventory.Resource
	for _, r := range h.going.Members() {
		live := r.Observed
		if !r.Exists() {
			live, _ = h.inv.Lingering(r)
		}
		stays := r.Composed && !h.leaves(r) && !h.withheld.Has(r)
		if stays && r.Observed.Terminating() {
			wanted = append(wanted, r)
		}
		if stays || r.Exists() && !live.Terminating() {
			continue
		}

		isAbandoned := live.Exists() && !live.Terminating() && !r.Composed
		if isAbandoned && slices.ContainsFunc(h.inv.Named(r.Name), (*inventory.Resource).Exists) {
			h.say(finding.Held, "%s was left behind: its key %s now has another object. What it used stays until you delete it, or %s.", r.Ref.Display(), r.Name, howToSkip(r))
			continue
		}

		deadline := live.DeletedAt().Add(h.config.StuckAfter)
		if live.Terminating() && !h.now.Before(deadline) {
			h.sayStuck(r, live)
			continue
		}
		slow = append(slow, r)
		h.poll()
		if live.Terminating() {
			h.callAgainBy(deadline)
		}
	}
	if len(slow) > 0 {
		h.say(finding.Pending, "Waiting for the deletion of: %s.", list(slow))
	}
	h.reportWanted(wanted)
}

// reportWanted names what is terminating although the pipeline asks for it.
func (h *holder) reportWanted(terminating []*inventory.Resource) {
	var slow []*inventory.Resource
	for _, r := range terminating {
		deadline := r.Observed.DeletedAt().Add(h.config.StuckAfter)
		if h.now.Before(deadline) {
			slow = append(slow, r)
			h.callAgainBy(deadline)
			continue
		}
		h.tellStuck(finding.New(finding.Stuck, "%s (%s) is wanted, but stuck: %s A delete cannot be taken back. To keep its data, give it an orphaning policy, "+
			"and it is created again under its external name.", r.Name, r.Ref.Display(), h.describeStuck(r.Observed)))
	}
	if len(slow) > 0 {
		h.say(finding.Pending, "Wanted, but being deleted: %s. Each is created again once it is gone.", list(slow))
	}
}

func (h *holder) describeStuck(live object.Object) string {
	message := "it has been terminating since " + live.DeletedAt().UTC().Format(time.RFC3339) + "."
	if failure := live.Failure().Message; failure != "" {
		message += fmt.Sprintf(" Its provider says %q.", text.Truncate(h.inv.Redact(failure), errorBytes))
	}
	return message
}

func (h *holder) sayStuck(r *inventory.Resource, live object.Object) {
	var message strings.Builder
	fmt.Fprintf(&message, "%s (%s) is stuck: %s", r.Name, r.Ref.Display(), h.describeStuck(live))
	behind := h.live.Descendants(r)
	if waiting := slice.Filter(behind.Members(), func(w *inventory.Resource) bool { return w != r && h.leaves(w) && w.Exists() }); len(waiting) > 0 {
		fmt.Fprintf(&message, " Waiting behind it: %s.", list(waiting))
	}
	h.tellStuck(finding.New(finding.Stuck, "%s Fix the cause, or to stop waiting, %s.", message.String(), howToSkip(r)))
}

// tellStuck makes no news of each new error.
func (h *holder) tellStuck(f finding.Finding) {
	f.Topic, _, _ = strings.Cut(f.Message, ": it has been")
	h.tell(f)
}

func howToSkip(r *inventory.Resource) string {
	return fmt.Sprintf("annotate %s with %s=true", r.Ref.Display(), names.Skip)
}
