package respond

import (
	"cmp"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/plan"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

func requirements(v *view.View, p *plan.Plan) *fnv1.Requirements {
	lookups, schemas := map[string]*fnv1.ResourceSelector{}, map[string]*fnv1.SchemaSelector{}
	askSchema := func(ref object.Ref) {
		schemas[view.SchemaKey(ref)] = &fnv1.SchemaSelector{ApiVersion: ref.APIVersion(), Kind: ref.Kind}
	}
	for _, ref := range p.Lookups {
		access := v.AccessTo(ref)
		if access != view.Direct && v.OffersSchemas() {
			askSchema(ref)
		}
		if access == view.Direct || access == view.Tested {
			s := selector(ref)
			s.Match = &fnv1.ResourceSelector_MatchName{MatchName: ref.Name}
			lookups[view.LookupKey(ref.ID)] = s
		}
	}
	for _, kind := range p.Searches {
		label := cmp.Or(v.Composite.Label(names.CompositeLabel).Text(), v.Composite.Ref.Name)
		s := selector(kind)
		s.Match = &fnv1.ResourceSelector_MatchLabels{MatchLabels: &fnv1.MatchLabels{Labels: map[string]string{names.CompositeLabel: label}}}
		lookups[view.SearchKey(kind)] = s
	}
	for _, ref := range p.Schemas {
		askSchema(ref)
	}

	if len(lookups)+len(schemas) == 0 {
		return nil
	}
	if !v.IsV2() {
		return &fnv1.Requirements{ExtraResources: lookups} //nolint:staticcheck // Crossplane v1 has only this field.
	}
	return &fnv1.Requirements{Resources: lookups, Schemas: schemas}
}

func selector(ref object.Ref) *fnv1.ResourceSelector {
	s := &fnv1.ResourceSelector{ApiVersion: ref.APIVersion(), Kind: ref.Kind}
	if ref.Namespace != "" {
		s.Namespace = &ref.Namespace
	}
	return s
}
