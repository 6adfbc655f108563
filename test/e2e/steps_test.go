//go:build e2e

package e2e

import "testing"

func TestStepListedTwice(t *testing.T) {
	s := newStack(t, namespaced)
	const rule = "rules: [{sequence: [a, b]}]"
	s.usePipeline(s.step("first", rule) + ", " + s.step("second", rule))
	s.compose(s.widgets("a", "b", "c"))
	s.settle(1)

	s.usePipeline(s.step("first", rule) + ", " + s.step("second", "rules: [{sequence: [b, c]}]"))
	s.awaitCondition("Failed", "more than once")
	s.tearDown("b", "a")
}
