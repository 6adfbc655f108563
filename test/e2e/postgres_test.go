//go:build e2e

package e2e

import (
	"fmt"
	"net"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/deletion-order/function-deletion-order/test/e2e/standin"
)

// postgresPassword stands out, so that a scenario can tell if it leaks.
const postgresPassword = "correct-horse-battery"

// superuser returns the data of a Secret that a ProviderConfig can read.
func superuser() string {
	host, port, _ := net.SplitHostPort(postgresAddress)
	return fmt.Sprintf("{endpoint: %q, port: %q, username: postgres, password: %s}", host, port, postgresPassword)
}

var defaultConfigKind = "ClusterProviderConfig"

func defaultCredentials() string {
	return fmt.Sprintf(`
apiVersion: v1
kind: Secret
metadata: {name: postgres, namespace: crossplane-system}
stringData: %s
---
apiVersion: %s/v1alpha1
kind: %s
metadata: {name: default}
spec:
  sslMode: disable
  credentials: {source: PostgreSQLConnectionSecret, connectionSecretRef: {name: postgres, namespace: crossplane-system}}`,
		superuser(), standin.SQLGroup, defaultConfigKind)
}

// connect opens a session, which keeps its database from being dropped.
func (s *stack) connect(database string) *pgx.Conn {
	s.Helper()
	conn, err := pgx.Connect(s.ctx(), "postgres://postgres@"+postgresAddress+"/"+database+"?sslmode=disable")
	s.must(err)
	return conn
}

// query runs a statement, and returns the one column that it gives, if any.
func (s *stack) query(database, statement string, args ...any) []string {
	s.Helper()
	conn := s.connect(database)
	defer conn.Close(s.ctx())
	rows, err := conn.Query(s.ctx(), statement, args...)
	s.must(err)
	values, err := pgx.CollectRows(rows, pgx.RowTo[string])
	s.must(err)
	return values
}

// inPostgres returns the scenario's roles and databases.
func (s *stack) inPostgres() []string {
	s.Helper()
	return s.query("postgres", `SELECT 'role ' || rolname FROM pg_roles WHERE starts_with(rolname, $1)
		UNION SELECT 'database ' || datname FROM pg_database WHERE starts_with(datname, $1) ORDER BY 1`, s.name+"-")
}

// A table is one that an application has made, and no resource knows of.
type table struct{ database, name string }

var tableRows = []string{"first", "second"}

// createTable makes a table with one column, and fills it.
func (s *stack) createTable(database, schema, columnType string) table {
	s.Helper()
	t := table{database: database, name: pgx.Identifier{schema, "orders"}.Sanitize()}
	s.query(database, "CREATE TABLE "+t.name+" (item "+columnType+")")
	s.query(database, "INSERT INTO "+t.name+" SELECT unnest($1::text[])", tableRows)
	return t
}

func (s *stack) expectRows(t table) {
	s.Helper()
	if got := s.query(t.database, "SELECT item::text FROM "+t.name+" ORDER BY 1"); !slices.Equal(got, tableRows) {
		s.Errorf("want the rows %q in %s, got %q", tableRows, t.database, got)
	}
}
