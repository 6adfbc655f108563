package infer

import (
	"regexp"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// Upjet describes every reference as in "Reference to a VPC in ec2 to populate vpcId".
var describedTarget = regexp.MustCompile(`(\w+) in (\w+) to populate`)

// askSchema settles a tie by the field's description. A schema costs tens of
// kilobytes and one more call, so only a tie asks for it.
func (in *inference) askSchema(p pointer, tied []bucket) []bucket {
	if len(tied) < 2 || !in.view.OffersSchemas() || p.user.wrapped() {
		return tied
	}
	in.Schemas = append(in.Schemas, p.user.ref)

	description := schemaOf(p.at, in.view.Schema(p.user.ref)).Get("properties", p.field, "description").Text()
	match := describedTarget.FindStringSubmatch(description)
	if match == nil {
		return tied
	}
	return slice.Filter(tied, func(b bucket) bool { return b.kind.Kind == match[1] && catalog.Service(b.kind.Group) == match[2] })
}

func schemaOf(n *node, root object.Value) object.Value {
	if n == nil {
		return root
	}
	schema := schemaOf(n.parent, root).Get("properties", n.name)
	if n.item >= 0 {
		return schema.Get("items")
	}
	return schema
}
