//go:build e2e

package e2e

import "testing"

// startFleet creates composites that each have a chain of three, all at once.
func startFleet(t *testing.T, size int, prepare func(*stack)) []*stack {
	t.Helper()
	fleet := make([]*stack, size)
	for i := range fleet {
		fleet[i] = newSerialStack(t, namespaced)
		prepare(fleet[i])
	}
	for _, s := range fleet {
		s.compose(s.chain("a", "b", "c"))
	}
	for _, s := range fleet {
		s.awaitReady()
	}
	return fleet
}

// This one runs alone, because it takes all that the plane has.
func TestFleet(t *testing.T) {
	fleet := startFleet(t, 50, func(*stack) {})
	for _, s := range fleet {
		s.awaitCondition("Ordered")
	}

	fleet[0].timed("the teardown of all", func() {
		for _, s := range fleet {
			s.must(s.tryDelete(namespaced, background))
		}
		for _, s := range fleet {
			s.expectOrder("c", "b", "a")
		}
	})
}
