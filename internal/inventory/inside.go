package inventory

import (
	"cmp"
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// An Inner object is one that a nested composite composes.
type Inner struct {
	Ref object.Ref
	// Live is missing where the reference is enough, as for a Secret.
	Live object.Object
	// Within is the nested composite, which is composed or comes earlier in the list.
	Within object.ID
}

// WithInside returns an inventory that also has the resources of nested composites.
func (inv *Inventory) WithInside(inner []Inner) *Inventory {
	wider := inv.clone()
	wider.Resources = slices.Clip(inv.Resources)
	added := map[object.ID]*Resource{}
	for _, in := range inner {
		within := cmp.Or(added[in.Within], inv.byID[in.Within])
		r := &Resource{
			Name: in.Ref.Kind + "/" + in.Ref.Name, Ref: in.Ref, Desired: object.New(in.Ref), Observed: in.Live,
			Owner: in.Within.String(), Within: within, Composed: true, Skipped: within.Skipped || skips(in.Live), wanted: true,
		}
		if in.Live.Exists() {
			r.Desired = in.Live.Applied()
		}
		added[in.Ref.ID] = r
		wider.Resources = append(wider.Resources, wider.add(r))
	}
	return wider
}
