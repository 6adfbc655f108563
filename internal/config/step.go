package config

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// A Step is a part of a rule, matched against a composite: each of Users uses
// each of Used.
type Step struct {
	// Path is where the step stands in the input.
	Path string
	// Position is the place of Users in a sequence.
	Position    int
	Users, Used []*inventory.Resource
	// UsedMatchers are what picked Used.
	UsedMatchers []Matcher
	// ID tells steps apart, and does not change when other rules do.
	ID string
}

// Steps matches the rule's order against a composite.
func (r Rule) Steps(inv *inventory.Inventory) []Step {
	if len(r.Uses) > 0 {
		return []Step{newStep(r.Path+".uses", r.Resource, Select(inv, r.Resource), r.Uses, Select(inv, r.Uses...))}
	}

	groups := make([][]*inventory.Resource, len(r.Sequence))
	var steps []Step
	for i, m := range r.Sequence {
		if groups[i] = Select(inv, m); len(groups[i]) == 0 {
			continue
		}
		// A group that is empty does not break the chain. Nor does one that is about
		// to be, for users that will outlast it.
		stays := slices.ContainsFunc(groups[i], (*inventory.Resource).Wanted)
		for j := i - 1; j >= 0; j-- {
			step := newStep(r.Path+".sequence", m, groups[i], r.Sequence[j:j+1], groups[j])
			step.Position = i
			steps = append(steps, step)
			if slices.ContainsFunc(groups[j], func(used *inventory.Resource) bool { return used.Wanted() || !stays }) {
				break
			}
		}
	}
	return steps
}

func newStep(path string, user Matcher, users []*inventory.Resource, matchers []Matcher, used []*inventory.Resource) Step {
	return Step{Path: path, Users: users, Used: used, UsedMatchers: matchers, ID: text.Hash(user.String(), Describe(matchers...))}
}
