package respond

import (
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/internal/plan"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

func requirements(v *view.View, p *plan.Plan) *fnv1.Requirements {
	if len(p.Lookups)+len(p.Schemas) == 0 {
		return nil
	}

	lookups := map[string]*fnv1.ResourceSelector{}
	for _, ref := range p.Lookups {
		selector := &fnv1.ResourceSelector{ApiVersion: ref.APIVersion(), Kind: ref.Kind, Match: &fnv1.ResourceSelector_MatchName{MatchName: ref.Name}}
		if ref.Namespace != "" {
			selector.Namespace = &ref.Namespace
		}
		lookups[view.LookupKey(ref.ID)] = selector
	}
	schemas := map[string]*fnv1.SchemaSelector{}
	for _, ref := range p.Schemas {
		schemas[view.SchemaKey(ref)] = &fnv1.SchemaSelector{ApiVersion: ref.APIVersion(), Kind: ref.Kind}
	}

	if !v.IsV2() {
		return &fnv1.Requirements{ExtraResources: lookups} //nolint:staticcheck // Crossplane v1 has only this field.
	}
	return &fnv1.Requirements{Resources: lookups, Schemas: schemas}
}
