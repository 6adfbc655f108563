package infer

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// cloudID matches IDs such as subnet-0a1b2c3d, and UUIDs.
var cloudID = regexp.MustCompile(`^(?:[a-z]+(?:-[a-z]+)*-[0-9a-f]{8,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$`)

const shortestIdentifier = len("i-0a1b2c3d")

// values finds plain values that identify another resource. It reads only
// desired specs: late initialisation writes back-pointers into observed ones.
func (in *inference) values(s *subject) {
	walkSpec(s, isOpaqueToValues, func(n *block) {
		for field, value := range n.value.Fields() {
			if isOpaqueToValues(field) {
				continue
			}
			for item := range value.Each() {
				if p := (pointer{s, n, field, field}); item.Text() != "" && !in.identifier(p, item.Text()) {
					in.bareName(p, item.Text())
				}
			}
		}
	})
}

func isOpaqueToValues(field string) bool {
	return field != "values" && isOpaqueToReferences(field)
}

// identifier links the ARNs, cloud IDs and self links in a value, which may be
// a whole document such as an IAM policy. It reports whether there were any.
func (in *inference) identifier(p pointer, value string) (found bool) {
	if len(value) < shortestIdentifier {
		return false
	}
	for token := range strings.FieldsFuncSeq(value, isDelimiter) {
		owners := slice.Filter(in.identified(token), func(s *subject) bool { return !s.is(p.user) })
		if len(owners) == 0 {
			continue
		}
		found = true
		owners = slice.Prefer(owners, func(s *subject) bool { return in.fit(p, s.Ref.GroupKind).Named() })
		in.linkOne(p.user, owners, edge.Value, p.path())
	}
	return found
}

func isDelimiter(r rune) bool { return r <= ' ' || strings.ContainsRune(`"',;[]{}()=\`, r) }

// identified returns who has an identifier. Something inside a resource, such as
// the objects in a bucket, has the resource's ARN and a suffix.
func (ix *index) identified(token string) []*subject {
	if ix.identifiers == nil {
		ix.indexIdentifiers()
	}
	for {
		if owners := ix.identifiers[canonical(token)]; len(owners) > 0 || !strings.HasPrefix(token, "arn:") {
			return owners
		}
		cut := strings.LastIndexAny(token, "/:")
		// Only a bucket's paths are its own: role/a/b is not inside role/a.
		if token[cut+1:] != "*" && (token[cut] != '/' || !strings.Contains(token, ":s3:::")) {
			return nil
		}
		token = token[:cut]
	}
}

func (ix *index) indexIdentifiers() {
	ix.identifiers = map[string][]*subject{}
	for _, s := range ix.subjects {
		status := s.Live.Get("status", "atProvider")
		for _, id := range []string{status.Get("arn").Text(), status.Get("id").Text(), status.Get("selfLink").Text(), s.externalName()} {
			// A generated name can look like a cloud ID.
			if id == s.Ref.Name || !isDistinctive(id) || borrows(s, id) {
				continue
			}
			id = canonical(id)
			if owners := ix.identifiers[id]; len(owners) == 0 || owners[len(owners)-1] != s {
				ix.identifiers[id] = append(owners, s)
			}
		}
	}
}

func isDistinctive(id string) bool {
	return len(id) >= shortestIdentifier && (strings.HasPrefix(id, "arn:") || strings.Count(id, "/") >= 3 || cloudID.MatchString(id))
}

// borrows reports whether an identifier is that of the resource's parent, as a
// queue policy's is: it is then among the resource's own parameters.
func borrows(s *subject, id string) bool {
	for _, o := range []object.Object{s.Body, s.Live} {
		for _, value := range o.Get("spec", "forProvider").Fields() {
			if value.Text() == id {
				return true
			}
		}
	}
	return false
}

// canonical spells an identifier one way: Azure ignores case, and Google takes
// a self link with or without its host.
func canonical(id string) string {
	if strings.HasPrefix(id, "/subscriptions/") {
		return strings.ToLower(id)
	}
	if i := strings.Index(id, "/projects/"); i >= 0 && strings.Contains(id[:i], "googleapis.com") {
		return id[i+1:]
	}
	return id
}

// bareName links an external name. Many resources may share one, so the field
// has to name the kind, and both have to be in the same account and region.
func (in *inference) bareName(p pointer, name string) {
	if !p.user.Managed || catalog.IsSQL(p.user.Ref.GroupKind) {
		return
	}
	named := slice.Filter(in.withValueName(name), func(s *subject) bool {
		// A field such as a Cluster's clusterName gives the user's own name.
		return s.Ref.GroupKind != p.user.Ref.GroupKind && sameAccount(p.user, s)
	})
	if len(named) == 0 || !p.catalogued().NamesSomething() || in.fit(p, p.user.Ref.GroupKind).Exact() {
		return
	}
	targets := slice.Prefer(membersOf(in.named(p, bucketsOf(named))), func(s *subject) bool { return s.Ref.Namespace == p.user.Ref.Namespace })

	// A provider that defaults the external name to the object's name writes that
	// down at once. If an existing object lacks it, the cloud may choose the name.
	if len(targets) == 1 && targets[0].Live.Exists() && targets[0].statedName() == "" {
		in.likely = append(in.likely, edge.Edge{User: p.user.Holder, Used: targets[0].Holder})
		return
	}
	in.linkOne(p.user, targets, edge.Value, p.path())
}

// sameAccount is as far as a bare name is unique.
func sameAccount(a, b *subject) bool {
	x, y := a.Spec("forProvider", "region").Text(), b.Spec("forProvider", "region").Text()
	sameRegion := x == "" || y == "" || x == y
	return sameRegion && a.Account() == b.Account() && sameCluster(a, b)
}

// withValueName returns the managed resources that a plain value names.
func (ix *index) withValueName(name string) []*subject {
	if ix.byValueName == nil {
		ix.byValueName = make(map[string][]*subject, len(ix.subjects))
		for _, s := range ix.subjects {
			if s.Managed {
				own := sqlName(s.Ref.GroupKind, s.Ref.Kind, s.externalName())
				ix.byValueName[own] = append(ix.byValueName[own], s)
			}
		}
	}
	return ix.byValueName[name]
}

// externalName returns the name that the subject has in its external system.
func (s *subject) externalName() string { return cmp.Or(s.statedName(), s.Ref.Name) }

func (s *subject) statedName() string {
	return cmp.Or(s.Body.Annotation(names.ExternalName), s.Live.Annotation(names.ExternalName))
}
