package catalog

import (
	"slices"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// contents lists, for each container, the kinds that go with it. A kind belongs
// here only if its own delete can fail for as long as the container exists, and
// if its resource finishes once the container is gone. A Grant does not: it hangs.
var contents = map[object.GroupKind][]object.GroupKind{
	postgreSQL("Database"): {postgreSQL("Schema"), postgreSQL("Extension")},
	postgreSQL("Schema"):   {postgreSQL("Extension")},
}

// Contains reports whether an object of one kind lies in the container that it refers to.
func Contains(container, inner object.GroupKind) bool {
	return slices.Contains(contents[withoutScope(container)], withoutScope(inner))
}
