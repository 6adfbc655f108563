package catalog

import "github.com/deletion-order/function-deletion-order/internal/object"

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

// IsSQL reports whether a kind is one of provider-sql's.
func IsSQL(gk object.GroupKind) bool {
	family := ParentGroup(gk.Group)
	return family == "sql.crossplane.io" || family == "sql.m.crossplane.io"
}

// SQLFields returns the kind that each field of a kind points at, if it is provider-sql's.
func SQLFields(gk object.GroupKind) map[string]string {
	if !IsSQL(gk) {
		return nil
	}
	return sqlFields[sqlKind{Service(gk.Group), gk.Kind}]
}
