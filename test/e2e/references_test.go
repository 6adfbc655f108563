//go:build e2e

package e2e

import (
	"slices"
	"testing"
	"time"
)

func (s *stack) expectOwner(database, role string) {
	s.Helper()
	got := s.query("postgres", "SELECT pg_get_userbyid(datdba)::text FROM pg_database WHERE datname = $1", s.name+"-"+database)
	if !slices.Equal(got, []string{s.name + "-" + role}) {
		s.Errorf("want the role %s to own the database, got %q", role, got)
	}
}

// A provider resolves a reference once, so the Database keeps its old owner.
func TestChangedReferenceHoldsWhatItResolvedTo(t *testing.T) {
	s := newStack(t, namespaced)
	s.compose(resources{"old": s.sql("Role", "old", ""), "database": s.sql("Database", "app", "ownerRef: {name: $-old}")})
	s.awaitOrdered()

	s.compose(resources{"old": nil, "new": s.sql("Role", "new", ""), "database": s.sql("Database", "app", "ownerRef: {name: $-new}")})
	s.await("the new Role", func() bool { return s.get("new").Ready() })
	s.expectAlive("old")
	s.awaitCondition("Held", "old was removed", "spec.forProvider.owner")
	s.expectOwner("app", "old")

	s.compose(resources{"database": s.sql("Database", "app", "ownerRef: {name: $-new, policy: {resolve: Always}}")})
	s.awaitGone("old")
	s.expectOwner("app", "new")
	s.awaitOrdered()
	s.tearDown("database", "new")
}

func TestRejectedEditHoldsWhatTheLiveObjectNames(t *testing.T) {
	s := newStack(t, namespaced)
	s.compose(resources{"old": s.widget("old", ""), "child": s.widget("child", "parentWidgetRef: {name: $-old}")})
	s.awaitOrdered()

	s.compose(resources{"old": nil, "new": s.widget("new", ""), "child": s.widget("child", "parentWidgetRef: {name: $-new}")})
	s.await("the edit to be rejected", func() bool { return s.get("new").Ready() && s.composite().Failure().False() })
	s.expectAlive("old")
	s.awaitCondition("Held", "old was removed", "spec.forProvider.parentWidgetRef")

	s.remove("child")
	s.expectOrder("child", "old")
}

func TestHeldRoleStopsMatchingASelectorThatAlwaysResolves(t *testing.T) {
	s := newStack(t, namespaced)
	owner := func(name string) manifest {
		return s.sql("Role", name, "").with(s.name, "metadata", "labels", "owner-of")
	}
	s.compose(resources{
		"old":      owner("first"),
		"database": s.sql("Database", "app", "ownerSelector: {matchLabels: {owner-of: $}, policy: {resolve: Always}}"),
	})
	s.awaitOrdered()

	// The old Role sorts first, so the selector takes it for as long as it matches.
	s.compose(resources{"old": nil, "new": owner("second")})
	s.await("the old Role to go", func() bool {
		// No change to a Role wakes the Database. This takes the place of the provider's poll.
		s.annotate("database", "test.example.org/poke", time.Now().String())
		return within(time.Second, func() bool { return s.get("old").gone != 0 })
	})
	s.expectOwner("app", "second")
	s.awaitOrdered()
	s.tearDown("database", "new")
}
