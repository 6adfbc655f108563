//go:build e2e

package e2e

import (
	"testing"

	"github.com/deletion-order/function-deletion-order/internal/names"
)

// externalDatabase returns a Database with a generated name and a fixed external name.
func (s *stack) externalDatabase(name string) manifest {
	return s.sql("Database", name, "").unnamed().annotated(names.ExternalName, s.name+"-"+name)
}

func TestRenamedKeyKeepsTheRows(t *testing.T) {
	s := newStack(t, namespaced)
	s.compose(resources{"database": s.externalDatabase("app")})
	s.awaitOrdered()
	orders := s.createTable(s.name+"-app", "public", "text")

	s.compose(resources{"database": nil, "db": s.externalDatabase("app")})
	s.awaitReady()
	s.expectSteady()
	s.expectAlive("database")
	s.expectRows(orders)
	s.awaitCondition("Held", "db stays under its old key database")
}

func TestShiftedListKeepsWhatIsStillWanted(t *testing.T) {
	t.Parallel()
	for name, database := range map[string]func(s *stack, name string) manifest{
		"FixedExternalNames": (*stack).externalDatabase,
		"FixedNames":         func(s *stack, name string) manifest { return s.sql("Database", name, "") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStack(t, namespaced)
			s.compose(resources{"db-0": database(s, "ann"), "db-1": database(s, "bob")})
			s.awaitOrdered()
			orders := s.createTable(s.name+"-bob", "public", "text")

			s.compose(resources{"db-0": database(s, "bob"), "db-1": nil})
			s.awaitReady()
			s.expectSteady()
			s.expectAlive("db-1")
			s.expectRows(orders)
		})
	}
}
