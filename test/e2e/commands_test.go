//go:build e2e

package e2e

import (
	"bufio"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/deletion-order/function-deletion-order/test/e2e/standin"
)

func (s *stack) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.Context(), binary, args...)
	cmd.Env = []string{"KUBECONFIG=" + cluster.Kubeconfig}
	return cmd
}

func (s *stack) expectExplanation(code int, args []string, parts ...string) string {
	s.Helper()
	cmd := s.command(append([]string{"explain", "-n", s.name}, args...)...)
	out, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != code || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(string(out), part) }) {
		s.Errorf("want status %d and %q, got status %d and\n%s", code, parts, got, out)
	}
	if strings.Contains(string(out), postgresPassword) {
		s.Errorf("the explanation has a Secret's data:\n%s", out)
	}
	return string(out)
}

func TestExplainAHangingTeardown(t *testing.T) {
	s := newStack(t, namespaced)
	s.compose(s.databaseWithCredentials())
	s.settle(4)
	composite := []string{"stack/" + s.name}
	s.expectExplanation(0, composite, "is not being deleted")

	session := s.connect(s.name + "-app")
	defer session.Close(s.ctx())
	s.must(s.tryDelete(namespaced, background))
	s.awaitGone(namespaced)
	s.awaitFailure("database", "delete failed")

	cause := []string{"Stuck: Database/" + s.name, "fails to delete it", "being accessed by other users", "Only waiting for it: Role/", "Secret/" + s.name}
	s.expectExplanation(1, composite, cause...)
	s.expectExplanation(1, nil, cause...)
	s.expectExplanation(1, []string{"secret/" + s.name}, cause...)

	watch := s.command("explain", "--watch", "-n", s.name, composite[0])
	pipe, err := watch.StdoutPipe()
	s.must(err)
	s.must(watch.Start())
	var last string
	for lines := bufio.NewScanner(pipe); lines.Scan(); {
		if last = lines.Text(); strings.HasPrefix(last, "Stuck: ") {
			s.must(session.Close(s.ctx()))
		}
	}
	s.must(watch.Wait())
	if !strings.Contains(last, "is gone") {
		t.Errorf("the watch ended with %q", last)
	}
	s.expectOrder("grant", "database", "role", "config", "secret")
}

func TestExplainAClaimsTeardown(t *testing.T) {
	s := newStack(t, legacy)
	s.useInput("usageAPI: Legacy, rules: [{sequence: [a, b]}]")
	s.compose(resources{"a": s.clusterWidget("a", ""), "b": s.clusterWidget("b", "")})
	s.settle(1)

	s.annotate("b", standin.FailDelete, "the cloud says no")
	s.must(s.tryDelete("StackClaim"))
	s.await("the teardown to hang", func() bool { return s.get("b").Failure().False() && s.get("a").DeletionAttempted() })
	s.expectExplanation(1, []string{"clusterwidget/" + s.name + "-a"}, "Stuck: ClusterWidget/"+s.name+"-b", "the cloud says no")

	s.annotate("b", standin.FailDelete, nil)
	s.expectOrder("b", "a")
}
