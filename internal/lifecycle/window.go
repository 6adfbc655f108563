package lifecycle

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

const windowTopic = "Removed, and to be deleted from "

// announcement matches what openWindows says: a deadline, and the names that it is for.
var announcement = regexp.MustCompile(windowTopic + `(\S+): (.+?)(?: and \d+ more)?\. Until then`)

// openWindows gives each removed resource its time to be put back. The resource
// itself records the start, so neither a restart nor another edit moves it.
func (c *chooser) openWindows() {
	if c.config.RemoveAfter == 0 {
		return
	}
	c.fates.removedAt = map[*inventory.Resource]time.Time{}
	last := c.inv.Composite.Observed.Condition(names.Condition)
	closing := map[time.Time][]*inventory.Resource{}
	for _, r := range slice.Filter(c.inv.Resources, c.getsWindow) {
		start := c.windowStart(r, last)
		c.fates.removedAt[r] = start
		if end := start.Add(c.config.RemoveAfter).UTC(); c.now.Before(end) {
			c.fates.undoable.Add(r)
			closing[end] = append(closing[end], r)
		}
	}

	for _, end := range slices.SortedFunc(maps.Keys(closing), time.Time.Compare) {
		topic := windowTopic + end.Format(time.RFC3339)
		f := finding.New(finding.Held, "%s: %s. Until then they can be put back. To delete one now, annotate it with %s=true.", topic, list(closing[end]), names.Skip)
		if evicted := slice.Filter(closing[end], (*inventory.Resource).Wanted); len(evicted) > 0 {
			f.Message += " That annotation keeps those that are still asked for: " + list(evicted) + "."
		}
		f.Topic = topic
		c.tell(f)
		c.callAgainBy(end)
	}
}

// windowStart is now, unless the resource or the composite's condition tells of an earlier call's window.
func (c *chooser) windowStart(r *inventory.Resource, last object.Condition) time.Time {
	// If all has been in order since, the record is of an earlier removal, and could not be taken off.
	if start, ok := recordedStart(r); ok && (!last.True() || !last.Since.After(start)) {
		return start
	}
	// If the API server rejects the hold, nothing is recorded, and the window would never end.
	if end, ok := announcedEnd(r, last.Message); ok && len(c.inv.Named(r.Name)) == 1 {
		return end.Add(-c.config.RemoveAfter)
	}
	return c.now.UTC().Truncate(time.Second)
}

// recordedStart trusts only the composite's own hold. What someone else has written may be of an earlier removal.
func recordedStart(r *inventory.Resource) (time.Time, bool) {
	start, err := time.Parse(time.RFC3339, r.Observed.Annotation(names.RemovedAt))
	isOurs := r.Observed.HasAppliedAnnotation(names.RemovedAt) || !r.Observed.KnowsApplied()
	return start, err == nil && isOurs && isHeld(r)
}

// announcedEnd finds a resource's deadline in a message of ours. One that a long
// list leaves out gets a later deadline, and so a list that has room for it.
func announcedEnd(r *inventory.Resource, message string) (time.Time, bool) {
	for _, match := range announcement.FindAllStringSubmatch(message, -1) {
		if end, err := time.Parse(time.RFC3339, match[1]); err == nil && slices.Contains(strings.Split(match[2], ", "), r.Name) {
			return end, true
		}
	}
	return time.Time{}, false
}

func (c *chooser) getsWindow(r *inventory.Resource) bool {
	isDeliberate := r.Skipped || c.fates.isReplaced(r)
	return c.leavesSoFar(r) && isLive(r) && c.fates.enforced(r) && !isDeliberate
}
