package lifecycle

import (
	"maps"
	"slices"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// openWindows gives each removed resource its time to be put back. The resource
// itself records the start, so neither a restart nor another edit moves it.
func (c *chooser) openWindows() {
	if c.config.RemoveAfter == 0 {
		return
	}
	c.fates.removedAt = map[*inventory.Resource]time.Time{}
	closing := map[time.Time][]*inventory.Resource{}
	for _, r := range slice.Filter(c.inv.Resources, c.getsWindow) {
		start := c.windowStart(r)
		c.fates.removedAt[r] = start
		if end := start.Add(c.config.RemoveAfter).UTC(); c.now.Before(end) {
			c.fates.undoable.Add(r)
			closing[end] = append(closing[end], r)
		}
	}

	for _, end := range slices.SortedFunc(maps.Keys(closing), time.Time.Compare) {
		topic := "Removed, and to be deleted from " + end.Format(time.RFC3339)
		f := finding.New(finding.Held, "%s: %s. Until then they can be put back. To delete one now, annotate it with %s=true.", topic, list(closing[end]), names.Skip)
		f.Topic = topic
		c.tell(f)
		c.callAgainBy(end)
	}
}

// windowStart is now, unless the composite's own hold says otherwise. A start that
// someone else has written may be that of an earlier removal.
func (c *chooser) windowStart(r *inventory.Resource) time.Time {
	start, err := time.Parse(time.RFC3339, r.Observed.Annotation(names.RemovedAt))
	isOurs := r.Observed.HasAppliedAnnotation(names.RemovedAt) || !r.Observed.KnowsApplied()
	if err != nil || !isOurs || !isHeld(r) {
		return c.now.UTC().Truncate(time.Second)
	}
	return start
}

func (c *chooser) getsWindow(r *inventory.Resource) bool {
	isDeliberate := r.Skipped || c.fates.isReplaced(r)
	return c.leavesSoFar(r) && isLive(r) && c.fates.enforced(r) && !isDeliberate
}
