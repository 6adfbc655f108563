package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/deletion-order/function-deletion-order/internal/infer"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// neighbours is how many names are compared at each place of an index. To compare
// every name with every other would take quadratic time.
const neighbours = 32

// A nameIndex has the resources of each kind sorted twice: by name, and by name read
// backwards. A typo spares one end of a name, so what was meant is close by in one of them.
type nameIndex map[object.GroupKind]*spellings

type spellings struct{ forwards, backwards []spelling }

type spelling struct {
	text     string
	resource *inventory.Resource
}

func indexNames(resources []*inventory.Resource) nameIndex {
	index := nameIndex{}
	for _, r := range resources {
		if r.Ref.Name == "" {
			continue
		}
		kind := cmp.Or(index[r.Ref.GroupKind], &spellings{})
		kind.forwards, kind.backwards = append(kind.forwards, spelling{r.Ref.Name, r}), append(kind.backwards, spelling{reversed(r.Ref.Name), r})
		index[r.Ref.GroupKind] = kind
	}
	byText := func(a, b spelling) int {
		return cmp.Or(strings.Compare(a.text, b.text), a.resource.Index()-b.resource.Index())
	}
	for _, kind := range index {
		slices.SortFunc(kind.forwards, byText)
		slices.SortFunc(kind.backwards, byText)
	}
	return index
}

// nearMatch returns the resource of a fitting kind whose name is the closest, if
// it is close enough to be what was meant.
func (index nameIndex) nearMatch(d infer.Dangling) *inventory.Resource {
	var best *inventory.Resource
	var bestDistance int
	for gk, kind := range index {
		if !d.Fits(gk) {
			continue
		}
		for _, s := range slices.Concat(around(kind.forwards, d.Name), around(kind.backwards, reversed(d.Name))) {
			r, name := s.resource, s.resource.Ref.Name
			distance := levenshtein.ComputeDistance(d.Name, name)
			isNear := strings.Contains(name, d.Name) || strings.Contains(d.Name, name) || distance <= max(2, len(d.Name)/3)
			isBest := best == nil || cmp.Or(distance-bestDistance, r.Index()-best.Index()) < 0
			if isNear && isBest && r != d.Resource {
				best, bestDistance = r, distance
			}
		}
	}
	return best
}

func around(sorted []spelling, text string) []spelling {
	at, _ := slices.BinarySearchFunc(sorted, text, func(s spelling, text string) int { return strings.Compare(s.text, text) })
	start := max(min(at-neighbours/2, len(sorted)-neighbours), 0)
	return sorted[start:min(start+neighbours, len(sorted))]
}

func reversed(s string) string {
	b := []byte(s)
	slices.Reverse(b)
	return string(b)
}
