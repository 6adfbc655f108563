//go:build e2e

package e2e

import "testing"

// databaseWithContents returns a Role and its Database, with a Schema and an Extension.
func (s *stack) databaseWithContents() resources {
	all := s.database()
	all["schema"] = s.sql("Schema", "shop", "databaseRef: {name: $-app}, roleRef: {name: $-app}")
	all["extension"] = s.sql("Extension", "citext", "databaseRef: {name: $-app}, extension: citext")
	return all
}

// The table keeps the Schema and the Extension from being dropped. Only the drop of
// the Database takes them along.
func TestDatabaseDoesNotWaitForItsContents(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(s *stack){
		"Delete": func(s *stack) { s.tearDown() },
		"Remove": func(s *stack) { s.remove("role", "database", "grant", "schema", "extension") },
	} {
		t.Run(name, func(t *testing.T) {
			withControl(t, namespaced, func(s *stack) {
				all := s.databaseWithContents()
				if s.control {
					// Without an order, a Grant hangs whenever its Database goes first.
					delete(all, "grant")
				}
				s.compose(all)
				s.awaitOrdered()
				s.createTable(s.name+"-app", s.name+"-shop", "citext")

				end(s)
				s.awaitGone("database", "schema", "extension", "role")
				if !s.control {
					s.expectOrder("grant", "database", "role")
					s.expectOrder("schema", "role")
				}
			})
		})
	}
}

func TestSchemaThatStaysHoldsItsDatabase(t *testing.T) {
	s := newStack(t, namespaced)
	all := s.databaseWithContents()
	s.compose(resources{"role": all["role"], "database": all["database"], "schema": all["schema"]})
	s.awaitOrdered()
	orders := s.createTable(s.name+"-app", s.name+"-shop", "text")

	s.remove("database")
	s.awaitCondition("Held", "database was removed", "schema")
	s.expectAlive("database", "schema")
	s.expectRows(orders)

	s.remove("schema")
	s.awaitGone("database", "schema")
}
