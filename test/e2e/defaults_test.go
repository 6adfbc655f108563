//go:build e2e

package e2e

import (
	"fmt"
	"testing"
)

// newStackAtDefaults starts a scenario whose name begins with TestAtDefaults. The
// Makefile gives those a plane of their own.
func newStackAtDefaults(t *testing.T, kind string) *stack {
	t.Helper()
	const defaultBurst = 100
	if *breakerBurst != defaultBurst {
		t.Fatal("this scenario needs a plane with Crossplane's default settings: run make e2e-defaults")
	}
	return newStack(t, kind)
}

func TestAtDefaultsNestedLayersLeaveTheBreakerClosed(t *testing.T) {
	const size = 15
	s := newStackAtDefaults(t, namespaced)
	layers, below := resources{}, ""
	for _, layer := range []string{"network", "cluster", "apps"} {
		inner := resources{}
		for i := range size {
			key, forProvider := fmt.Sprint(layer, "-", i), ""
			if below != "" {
				forProvider = fmt.Sprintf("widgetRef: {name: $-%s-%d}", below, i)
			}
			inner[key] = s.widget(key, forProvider)
		}
		layers[layer], below = s.layer(layer, inner), layer
	}
	s.timed("the creation", func() {
		s.compose(layers)
		s.settle(2)
	})
	s.expectNothingRequired()

	// A breaker stays open for five minutes, so one that has opened is open still.
	if responsive := s.composite().Condition("Responsive"); !responsive.True() {
		t.Errorf("want the circuit breaker closed, got %s: %s", responsive.Reason, responsive.Message)
	}
	t.Logf("%d passes made %d calls", composer.passes(s.name), len(s.calls()))

	s.remove("network", "cluster", "apps")
	s.timed("the removal", func() { s.expectOrder("apps", "cluster", "network") })
}
