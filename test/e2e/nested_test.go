//go:build e2e

package e2e

import (
	"slices"
	"testing"
)

// platform returns three nested composites, whose specs say nothing of each other.
func (s *stack) platform() resources {
	s.createCredentials()
	apps := s.withConfig(resources{"role": s.sql("Role", "app", "")})
	config := apps["config"]
	delete(apps, "config")
	if *onV1 {
		config.with(s.name, "spec", "credentials", "connectionSecretRef", "namespace")
	}
	return resources{
		"network": s.layer("network", s.widgets("subnet")),
		"cluster": s.layer("cluster", resources{"nodes": s.widget("nodes", "widgetRef: {name: $-subnet}"), "config": config}),
		"apps":    s.layer("apps", apps),
	}
}

func TestNestedLayers(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(s *stack){
		"Background": func(s *stack) { s.tearDown() },
		"Foreground": func(s *stack) { s.deleteInForeground() },
		"Removal":    func(s *stack) { s.remove("network", "cluster", "apps") },
	} {
		t.Run(name, func(t *testing.T) {
			s := newStack(t, namespaced)
			s.timed("the creation", func() {
				s.compose(s.platform())
				s.settle(2)
			})
			s.expectUsagesReadyFirst()
			s.expectNothingRequired()
			s.expectReason("apps uses cluster: Role/" + s.name + "-app spec.providerConfigRef")
			s.expectReason("cluster uses network: Widget/" + s.name + "-nodes spec.forProvider.widgetRef")

			// A quick provider would be done in time even if nothing waited for it.
			resume := s.delayDeletion(s.get("role").Ref())
			end(s)
			s.await("the Role's deletion", func() bool { return s.get("role").terminating != 0 })
			s.expectAlive("cluster", "config", "nodes", "network", "subnet")
			resume()

			s.timed("the teardown", func() { s.expectOrder("apps", "cluster", "network") })
			s.expectOrder("role", "config", "subnet")
			s.expectOrder("role", "nodes", "subnet")
		})
	}
}

func (s *stack) expectReason(want string) {
	s.Helper()
	var reasons []string
	for _, u := range s.usages() {
		reasons = append(reasons, u.Get("spec", "reason").Text())
	}
	if !slices.Contains(reasons, want) {
		s.Errorf("want a Usage with the reason %q, got %q", want, reasons)
	}
}
