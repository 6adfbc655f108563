package infer

import (
	"cmp"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// sqlValues finds provider-sql's plain values, such as owner: app.
func (in *inference) sqlValues(s *subject) {
	for field, kind := range catalog.SQLFields(s.Ref.GroupKind) {
		name := s.Spec("forProvider", field).Text()
		if name == "" {
			continue
		}
		targets := slice.Filter(in.withValueName(sqlName(s.Ref.GroupKind, kind, name)), func(t *subject) bool {
			return !t.is(s) && t.Ref.Kind == kind && catalog.Service(t.Ref.Group) == catalog.Service(s.Ref.Group) && sameServer(s, t) &&
				(!livesInDatabase(t) || in.sameDatabase(s, t))
		})
		// The provider writes only what is true of the server, such as a database's real owner.
		source := edge.Live
		if s.Body.Get("spec", "forProvider", field).Exists() {
			source = edge.Value
		}
		in.linkOne(s, targets, source, s.Path("spec", "forProvider", field))
	}
}

// sqlName spells a name one way. A MySQL user without a host is one at any host.
func sqlName(gk object.GroupKind, kind, name string) string {
	if kind == "User" && catalog.Service(gk.Group) == "mysql" {
		return strings.TrimSuffix(name, "@%")
	}
	return name
}

// sameServer is as far as a name is unique.
func sameServer(a, b *subject) bool {
	return catalog.IsSQL(b.Ref.GroupKind) && a.ProviderConfig() == b.ProviderConfig() && sameCluster(a, b)
}

func livesInDatabase(s *subject) bool {
	return s.Ref.Kind == "Schema" || s.Ref.Kind == "User" && catalog.Service(s.Ref.Group) == "mssql"
}

// sameDatabase is true unless both are known to be in different databases.
func (in *inference) sameDatabase(a, b *subject) bool {
	x, y := in.databaseOf(a), in.databaseOf(b)
	return x == "" || y == "" || x == y
}

func (in *inference) databaseOf(s *subject) string {
	ref := s.Spec("forProvider", "databaseRef")
	referenced := cmp.Or(ref.Get("name").Text(), ref.Text())
	for _, t := range in.byName[referenced] {
		if t.Ref.Kind == "Database" && t.Ref.Group == s.Ref.Group {
			referenced = t.externalName()
			break
		}
	}
	return cmp.Or(s.Spec("forProvider", "database").Text(), referenced)
}
