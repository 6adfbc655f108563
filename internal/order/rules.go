package order

import (
	"fmt"
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/limits"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// ruleEdges returns the edges of the input's rules and of uses annotations.
func ruleEdges(v *view.View, cfg *config.Config) ([]edge.Edge, error) {
	var edges []edge.Edge
	for _, rule := range cfg.Rules {
		for _, step := range rule.Steps(v) {
			if err := limits.CheckEdges(len(edges) + len(step.Users)*len(step.Used)); err != nil {
				return nil, err
			}
			evidence := &edge.Evidence{Source: edge.Rule, Detail: step.Path, Group: step.ID, Undecided: rule.Undecided}
			edges = join(edges, step.Users, step.Used, evidence)
		}
	}

	annotation := &edge.Evidence{Source: edge.Rule, Detail: "annotation " + names.Uses}
	for _, r := range v.Resources {
		for name := range strings.SplitSeq(r.Body().Annotation(names.Uses), ",") {
			edges = join(edges, []*view.Resource{r}, v.Named(strings.TrimSpace(name)), annotation)
		}
	}
	return edges, nil
}

func join(edges []edge.Edge, users, used []*view.Resource, evidence *edge.Evidence) []edge.Edge {
	for _, user := range users {
		for _, target := range used {
			if user != target && !user.Skipped && !target.Skipped {
				edges = append(edges, edge.New(user, target, evidence))
			}
		}
	}
	return edges
}

// checkRules fails on a cycle of rules. Removed resources and undecided rules do
// not count: a Fatal result would freeze the composite, and with it the cycle.
func checkRules(edges []edge.Edge) error {
	wanted := slices.DeleteFunc(slices.Clone(edges), func(e edge.Edge) bool { return e.Undecided || !e.User.Wanted() || !e.Used.Wanted() })
	cycle := graph.Of[*view.Resource](wanted).Cycle()
	if cycle == nil {
		return nil
	}

	var places []string
	for _, e := range wanted {
		if i := slices.Index(cycle, e.User); i >= 0 && cycle[i+1] == e.Used && !slices.Contains(places, e.Detail) {
			places = append(places, e.Detail)
		}
	}
	return fmt.Errorf("invalid input: the rules form a cycle: %s (see %s)", describePath(cycle), text.List(places))
}

// ignoresOf tells whether an ignore rule covers a pair.
func ignoresOf(v *view.View, cfg *config.Config) graph.Relation[*view.Resource] {
	ignores := map[*view.Resource][]config.Matcher{}
	for _, rule := range cfg.Rules {
		if len(rule.Ignore) == 0 {
			continue
		}
		for _, r := range config.Select(v, rule.Resource) {
			ignores[r] = append(ignores[r], rule.Ignore...)
		}
	}
	return func(user, used *view.Resource) bool {
		return slices.ContainsFunc(ignores[user], func(m config.Matcher) bool { return m.Matches(used) })
	}
}
