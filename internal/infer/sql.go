package infer

import (
	"cmp"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/catalog"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

type sqlKind struct{ engine, kind string }

// sqlFields gives the kind that each field of provider-sql points at. Its
// fields hold bare names and its schemas are free prose, so nothing else tells.
var sqlFields = map[sqlKind]map[string]string{
	{"postgresql", "Database"}:          {"owner": "Role", "template": "Database"},
	{"postgresql", "Schema"}:            {"role": "Role", "database": "Database"},
	{"postgresql", "Extension"}:         {"database": "Database", "schema": "Schema"},
	{"postgresql", "Grant"}:             {"role": "Role", "memberOf": "Role", "database": "Database", "schema": "Schema"},
	{"postgresql", "DefaultPrivileges"}: {"role": "Role", "targetRole": "Role", "database": "Database", "schema": "Schema"},
	{"mysql", "Grant"}:                  {"user": "User", "database": "Database"},
	{"mssql", "User"}:                   {"database": "Database", "loginDatabase": "Database"},
	{"mssql", "Grant"}:                  {"user": "User", "database": "Database", "schema": "Schema"},
}

func isProviderSQL(gk object.GroupKind) bool {
	family := catalog.ParentGroup(gk.Group)
	return family == "sql.crossplane.io" || family == "sql.m.crossplane.io"
}

func sqlFieldsOf(gk object.GroupKind) map[string]string {
	if !isProviderSQL(gk) {
		return nil
	}
	return sqlFields[sqlKind{catalog.Service(gk.Group), gk.Kind}]
}

func sqlTarget(user object.GroupKind, field string) (kind string, listed bool) {
	kind, listed = sqlFieldsOf(user)[field]
	return kind, listed
}

// sqlValues finds provider-sql's plain values, such as owner: app.
func (in *inference) sqlValues(s *subject) {
	for field, kind := range sqlFieldsOf(s.ref.GroupKind) {
		name := s.spec("forProvider", field).Text()
		if name == "" {
			continue
		}
		targets := slice.Filter(in.withValueName(sqlName(s.ref.GroupKind, kind, name)), func(t *subject) bool {
			return !t.is(s) && t.ref.Kind == kind && catalog.Service(t.ref.Group) == catalog.Service(s.ref.Group) && sameServer(s, t) &&
				(!livesInDatabase(t) || in.sameDatabase(s, t))
		})
		// The provider writes only what is true of the server, such as a database's real owner.
		source := edge.Live
		if s.body.Get("spec", "forProvider", field).Exists() {
			source = edge.Value
		}
		in.linkOne(s, targets, source, s.path+"spec.forProvider."+field)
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
	return isProviderSQL(b.ref.GroupKind) && providerConfigOf(a) == providerConfigOf(b) && sameCluster(a, b)
}

func livesInDatabase(s *subject) bool {
	return s.ref.Kind == "Schema" || s.ref.Kind == "User" && catalog.Service(s.ref.Group) == "mssql"
}

// sameDatabase is true unless both are known to be in different databases.
func (in *inference) sameDatabase(a, b *subject) bool {
	x, y := in.databaseOf(a), in.databaseOf(b)
	return x == "" || y == "" || x == y
}

func (in *inference) databaseOf(s *subject) string {
	ref := s.spec("forProvider", "databaseRef")
	referenced := cmp.Or(ref.Get("name").Text(), ref.Text())
	for _, t := range in.byName[referenced] {
		if t.ref.Kind == "Database" && t.ref.Group == s.ref.Group {
			referenced = t.externalName()
			break
		}
	}
	return cmp.Or(s.spec("forProvider", "database").Text(), referenced)
}
