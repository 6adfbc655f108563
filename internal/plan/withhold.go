package plan

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/infer"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// waitForReady withholds new resources until what their rule uses is ready.
func (p *planner) waitForReady() {
	for _, rule := range p.config.Rules {
		if !rule.WaitForReady || !p.enforcing() {
			continue
		}
		for _, step := range rule.Steps(p.view) {
			unready := slice.Filter(step.Used, func(r *view.Resource) bool { return !p.leaves(r) && !r.Ready() })
			waiting := slice.Filter(step.Users, func(r *view.Resource) bool {
				// A pattern may match the user too, which must not wait for itself.
				return slices.ContainsFunc(unready, func(used *view.Resource) bool { return used != r }) && p.withhold(r)
			})
			if len(waiting) > 0 {
				p.say(Pending, "Not created yet: %s, waiting for %s to be ready.", list(waiting), list(unready))
			}
		}
	}
}

// waitForRivals withholds a new resource while its selector matches one that is
// leaving. The provider could bind it to that one, for good.
func (p *planner) waitForRivals(contests []infer.Contest) {
	var waits []string
	for _, c := range contests {
		if !p.enforcing() || c.Leaving.Skipped || p.leaves(c.Newcomer) {
			continue
		}
		p.departing.Add(c.Leaving)
		if p.withhold(c.Newcomer) {
			waits = append(waits, c.Newcomer.Name+" ("+c.Field+" matches "+c.Leaving.Name+")")
		}
	}
	if len(waits) > 0 {
		p.say(Pending, "Not created until a removed resource is gone, which its selector could bind to: %s.", text.List(waits))
	}
}
