package lifecycle

import (
	"maps"
	"slices"
	"strconv"

	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// stepSaving is how many Usages the barrier of a rule's step has to save.
const stepSaving = 10

// throughSteps turns the M×N edges of a rule's step into M+N: each user uses
// a barrier, and the barrier uses each target.
func (k *linker) throughSteps(edges []edge.Edge) []edge.Edge {
	var out []edge.Edge
	steps := map[string][]edge.Edge{}
	for _, e := range edges {
		if e.Group == "" {
			out = append(out, e)
			continue
		}
		steps[e.Group] = append(steps[e.Group], e)
	}

	for _, step := range slices.Sorted(maps.Keys(steps)) {
		users, used := largestBlock(steps[step])
		m, n := len(users.Members()), len(used)
		if m*n-(m+n) < stepSaving {
			out = append(out, steps[step]...)
			continue
		}

		barrier, evidence := k.inv.Barrier(step, len(k.Barriers)), steps[step][0].Evidence
		k.Barriers = append(k.Barriers, barrier)
		out = append(out, edge.Block{Users: users.Members(), Used: used, Evidence: evidence}.Through(barrier)...)
		out = append(out, slice.Filter(steps[step], func(e edge.Edge) bool { return !users.Has(e.User) })...)
	}
	return out
}

// largestBlock returns the users that have the very same targets and, among such
// sets, the most edges. A barrier between them adds no order that is not wanted.
// The edges must be sorted by user.
func largestBlock(edges []edge.Edge) (users inventory.Set, used []*inventory.Resource) {
	type block struct {
		users inventory.Set
		used  []*inventory.Resource
	}
	size := func(b *block) int { return len(b.users.Members()) * len(b.used) }

	blocks, best := map[string]*block{}, &block{}
	for len(edges) > 0 {
		user := edges[0].User
		var targets []*inventory.Resource
		var signature []byte
		for ; len(edges) > 0 && edges[0].User == user; edges = edges[1:] {
			targets = append(targets, edges[0].Used)
			signature = append(strconv.AppendInt(signature, int64(edges[0].Used.Index()), 10), ',')
		}

		b := blocks[string(signature)]
		if b == nil {
			b = &block{used: targets}
			blocks[string(signature)] = b
		}
		if b.users.Add(user); size(b) > size(best) {
			best = b
		}
	}
	return best.users, best.used
}
