//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/deletion-order/function-deletion-order/internal/names"
)

func TestUserOfAKindThatIsNotServed(t *testing.T) {
	withControl(t, clusterScoped, func(s *stack) {
		// Crossplane applies in a random order, and stops at the unknown kind. Of
		// several Usages, one would most likely come before it.
		keys := []string{"a", "b", "c", "d", "e", "f"}
		all := resources{}
		for _, key := range keys {
			all[key] = s.clusterWidget(key, "")
		}
		s.compose(all)
		s.awaitOrdered()

		s.compose(resources{"user": s.managed("absent.example.org/v1", "Gadget", "user", "").annotated(names.Uses, strings.Join(keys, ","))})
		s.await("the apply to fail", func() bool { return s.composite().Failure().False() })
		// A Usage needs a moment for its finalizer.
		s.expectAlive(keys...)

		s.tearDown()
		s.awaitGone(keys...)
	})
}

func TestUserWhoseNameBelongsToAnotherComposite(t *testing.T) {
	withControl(t, clusterScoped, func(s *stack) {
		other := newSerialStack(s.T, clusterScoped)
		other.compose(resources{"taken": other.clusterWidget("taken", "")})
		other.awaitReady()

		user := s.clusterWidget("user", "").with(other.name+"-taken", "metadata", "name").annotated(names.Uses, "network")
		s.compose(resources{"user": user, "network": s.clusterWidget("network", "")})
		s.await("the apply to fail", func() bool { return s.get("network").Ready() && s.composite().Failure().False() })
		s.expectSteady()

		s.tearDown()
		s.awaitAllGone()
		other.expectAlive("taken")
	})
}
