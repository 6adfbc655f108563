package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/edge"
)

// nested finds the ProviderConfigs whose name a nested composite is handed. Its API
// does not say of which provider, so it may need each that has the name.
func (in *inference) nested(s *subject) {
	if s.Managed || !s.IsComposite() {
		return
	}
	walkSpec(s, isOpaqueToReferences, func(b *block) {
		for field, value := range b.value.Fields() {
			name := cmp.Or(value.Get("name").Text(), value.Text())
			if name == "" || !namesProviderConfig(field) {
				continue
			}
			configs := in.subjectsOf(in.nodes.ConfigsNamed(s.Node, name))
			// Its own config is what it means, if it composes one.
			if !slices.ContainsFunc(configs, func(c *subject) bool { return c.Holder.Outermost() == s.Holder }) {
				in.linkWeakly(s, configs, edge.Nested, b.path(field))
			}
		}
	})
}

func namesProviderConfig(field string) bool {
	stem := strings.TrimSuffix(strings.TrimSuffix(field, "Name"), "Ref")
	return stem == "providerConfig" || strings.HasSuffix(stem, "ProviderConfig")
}
