//go:build e2e

package e2e

import (
	"strings"
	"testing"
)

// A ProviderConfig's finalizer waits for its users, so a Usage the other way is a deadlock.

func TestCredentialsThatTheirOwnRoleWrites(t *testing.T) {
	t.Parallel()
	// Between edges of one rank, the keys' order decides which the cycle loses.
	for name, key := range map[string]string{"ConfigSortsFirst": "role", "RoleSortsFirst": "admin"} {
		t.Run(name, func(t *testing.T) {
			withControl(t, namespaced, func(s *stack) {
				// The Role is imported, since it could not be created with its own output.
				s.query("postgres", `CREATE ROLE "`+s.name+`-app"`)
				s.createCredentials()
				role := s.sql("Role", "app", "").with(s.name, "spec", "writeConnectionSecretToRef", "name")
				s.compose(s.withConfig(resources{key: role}))

				s.expectConfigOutlasts(key)
			})
		})
	}
}

func TestCredentialsUnderARuleThatMatchesEverything(t *testing.T) {
	withControl(t, namespaced, func(s *stack) {
		s.useInput(`rules: [{resource: ".*", uses: [role]}]`)
		s.createCredentials()
		s.compose(s.withConfig(resources{"role": s.sql("Role", "app", ""), "database": s.sql("Database", "app", "")}))

		s.expectConfigOutlasts("role")
		if !s.control {
			s.expectOrder("database", "role")
		}
	})
}

// createCredentials makes the Secret that withConfig needs, of a type that a resource may write to.
func (s *stack) createCredentials() {
	s.Helper()
	s.apply("{apiVersion: v1, kind: Secret, type: connection.crossplane.io/v1alpha1, metadata: {name: %[1]s, namespace: %[1]s}, stringData: %[2]s}",
		s.name, superuser())
}

// expectConfigOutlasts deletes the composite, and checks that the edge from the
// ProviderConfig to one of its users was dropped and reported.
func (s *stack) expectConfigOutlasts(user string) {
	s.Helper()
	s.awaitReady()
	s.expectSteady()
	reported := s.condition()

	s.tearDown()
	s.awaitAllGone()
	if s.control {
		return
	}
	s.expectOrder(user, "config")
	if reported.Reason != "Incomplete" || !strings.Contains(reported.Message, "config") {
		s.Errorf("want the dropped edge reported, got %s: %s", reported.Reason, reported.Message)
	}
}
