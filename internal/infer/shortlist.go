package infer

import "slices"

// A list of up to this many subjects is cheaper to scan than to index.
const shortList = 16

// A listKey names a list of subjects, and the property by which it is grouped.
type listKey struct{ property, list string }

// shortlist returns at least those of some subjects whose property has one of the values,
// in the order of their holders. A repository may have one name or label in thousands of namespaces,
// and to scan them all for each user would take quadratic time.
func (ix *index) shortlist(key listKey, subjects []*subject, property func(*subject) string, values ...string) []*subject {
	if len(subjects) <= shortList {
		return subjects
	}
	groups, known := ix.groups[key]
	if !known {
		groups = map[string][]*subject{}
		for _, s := range subjects {
			value := property(s)
			groups[value] = append(groups[value], s)
		}
		ix.groups[key] = groups
	}

	var found []*subject
	for _, value := range slices.Compact(values) {
		found = append(found, groups[value]...)
	}
	slices.SortStableFunc(found, func(a, b *subject) int { return a.Holder.Index() - b.Holder.Index() })
	return found
}

func namespaceOf(s *subject) string { return s.Ref.Namespace }

// namedNear returns at least the subjects with a name that are in a namespace, or in none.
func (ix *index) namedNear(name, namespace string) []*subject {
	if namespace == "" {
		return ix.byName[name]
	}
	return ix.shortlist(listKey{"namespace of name", name}, ix.byName[name], namespaceOf, namespace, "")
}

// namedOnServer returns at least the SQL resources with a name that are on a subject's server.
func (in *inference) namedOnServer(name string, s *subject) []*subject {
	named := in.withValueName(name)
	if len(named) <= shortList {
		return named
	}
	server := func(s *subject) string { return in.serverOf(s, maxLogins) }
	return in.shortlist(listKey{"server of name", name}, named, server, server(s))
}
