package catalog

import (
	"regexp"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// Upjet describes every reference as in "Reference to a VPC in ec2 to populate vpcId".
var describedTarget = regexp.MustCompile(`(\w+) in (\w+) to populate`)

// DescribedTarget returns what a kind's OpenAPI schema says that a field points at.
func DescribedTarget(schema object.Value, path fieldpath.Segments) (service, kind string) {
	for _, segment := range path {
		if segment.Type == fieldpath.SegmentIndex {
			schema = schema.Get("items")
			continue
		}
		schema = schema.Get("properties", segment.Field)
	}
	if match := describedTarget.FindStringSubmatch(schema.Get("description").Text()); match != nil {
		return match[2], match[1]
	}
	return "", ""
}
