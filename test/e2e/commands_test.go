//go:build e2e

package e2e

import (
	"bufio"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/test/e2e/standin"
)

func (s *stack) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.Context(), binary, args...)
	cmd.Env = []string{"KUBECONFIG=" + cluster.Kubeconfig}
	return cmd
}

func (s *stack) expectExplanation(code int, args []string, parts ...string) {
	s.Helper()
	cmd := s.command(append([]string{"explain", "-n", s.name}, args...)...)
	out, _ := cmd.CombinedOutput()
	if got := cmd.ProcessState.ExitCode(); got != code || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(string(out), part) }) {
		s.Errorf("want status %d and %q, got status %d and\n%s", code, parts, got, out)
	}
	if strings.Contains(string(out), postgresPassword) {
		s.Errorf("the explanation has a Secret's data:\n%s", out)
	}
}

func TestPlainManifestsWithGeneratedUsages(t *testing.T) {
	s := newStack(t, namespaced)
	var documents []string
	for key, m := range s.database() {
		data, err := yaml.Marshal(m.in(s.name).annotated(names.ResourceName, key))
		s.must(err)
		documents = append(documents, string(data))
	}
	manifests := strings.Join(documents, "\n---\n")
	plan := s.command("plan", "-o", "usages", "-")
	plan.Stdin = strings.NewReader(manifests)
	out, err := plan.Output()
	s.must(err)

	// A GitOps tool labels what it applies. This label files the Usages under the scenario.
	usages := strings.ReplaceAll(string(out), "  labels:\n", "  labels:\n    "+stackLabel+": "+s.name+"\n")
	s.apply("%s\n%s", manifests, usages)
	s.await("the Usages to be in force", func() bool {
		ready := s.usagesEver(func(u life) bool { return u.ready != 0 })
		return len(ready) == 2 && s.get("grant").Ready() && s.get("database").InUse() && s.get("role").InUse()
	})

	// It prunes everything at once, and retries what is refused.
	s.await("the prune to finish", func() bool {
		left := slices.DeleteFunc(s.everything(), func(l life) bool { return l.gone != 0 })
		for _, l := range left {
			_ = cluster.Client.Delete(s.ctx(), handle(l.Ref()))
		}
		time.Sleep(time.Second)
		return len(left) == 0
	})
	s.expectOrder("grant", "database", "role")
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
