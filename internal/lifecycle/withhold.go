package lifecycle

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// waitForReady withholds new resources until what their rule uses is ready.
func (c *chooser) waitForReady() {
	for _, rule := range c.config.Rules {
		if !rule.WaitForReady || !c.enforcing() {
			continue
		}
		for _, step := range rule.Steps(c.inv) {
			unready := slice.Filter(step.Used, func(r *inventory.Resource) bool { return !c.leavesSoFar(r) && !r.Ready() })
			waiting := slice.Filter(step.Users, func(r *inventory.Resource) bool {
				// A pattern may match the user too, which must not wait for itself.
				return slices.ContainsFunc(unready, func(used *inventory.Resource) bool { return used != r }) && c.withhold(r)
			})
			if len(waiting) > 0 {
				c.say(finding.Pending, "Not created yet: %s, waiting for %s to be ready.", list(waiting), list(unready))
			}
		}
	}
}

// waitForRivals withholds a new resource while its selector matches one that is
// leaving. The provider could bind it to that one, for good.
func (c *chooser) waitForRivals() {
	var waits []string
	for _, contest := range c.found.Contests {
		if !c.enforcing() || contest.Leaving.Skipped || c.leavesSoFar(contest.Newcomer) {
			continue
		}
		c.fates.rivals.Add(contest.Leaving)
		if c.withhold(contest.Newcomer) {
			waits = append(waits, contest.Newcomer.Name+" ("+contest.Field+" matches "+contest.Leaving.Name+")")
		}
	}
	if len(waits) > 0 {
		c.say(finding.Pending, "Not created until a removed resource is gone, which its selector could bind to: %s.", text.List(waits))
	}
}

// withhold puts off the creation of a resource. It never touches one that exists.
func (c *chooser) withhold(r *inventory.Resource) bool {
	isNew := !r.Exists() && !r.Displaces
	if !isNew || c.leavesSoFar(r) || c.fates.withheld.Has(r) {
		return false
	}
	c.fates.withheld.Add(r)
	c.Omitted = append(c.Omitted, r)
	c.fates.Incomplete = true
	return true
}
