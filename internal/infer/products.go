package infer

import (
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// products follows the fields that only one product has.
func (in *inference) products(s *subject) {
	for _, pointer := range catalog.Pointers {
		if !pointer.From.Has(s.Ref.GroupKind) {
			continue
		}
		eachAt(s.Body.Value(), pointer.Path, func(value object.Value) {
			for name := range strings.SplitSeq(value.Text(), ",") {
				if targets := in.pointedAt(s, pointer, strings.TrimSpace(name)); len(targets) == 1 {
					in.linkWeakly(s, targets, edge.Reference, s.Path(pointer.Path...))
				}
			}
		})
	}
}

func (in *inference) pointedAt(s *subject, pointer catalog.Pointer, name string) []*subject {
	if pointer.LastPart {
		name = name[strings.LastIndex(name, "/")+1:]
	}
	candidates := in.answeringTo(name)
	if pointer.By != nil {
		candidates = in.withField(pointer.By, name)
	}
	return slice.Filter(candidates, func(c *subject) bool {
		// What a provider manages is outside any cluster, and has its name everywhere.
		isNear := (c.Ref.Namespace == s.Ref.Namespace || c.Ref.Namespace == "") && sameCluster(s, c)
		return c.Holder != s.Holder && pointer.To.Has(c.Ref.GroupKind) && (c.Managed || isNear)
	})
}

// withField returns the subjects that have a value at a path.
func (ix *index) withField(path []string, value string) []*subject {
	key := strings.Join(path, ".")
	if ix.byField[key] == nil {
		ix.byField[key] = map[string][]*subject{}
		for _, s := range ix.subjects {
			if own := s.Body.Value().Get(path...).Text(); own != "" {
				ix.byField[key][own] = append(ix.byField[key][own], s)
			}
		}
	}
	return ix.byField[key][value]
}
