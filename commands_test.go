package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/deletion-order/function-deletion-order/internal/text"
)

type outcome struct {
	code     exitCode
	out, err string
}

func command(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var out, errOut strings.Builder
	code := run(t.Context(), args, &console{in: strings.NewReader(stdin), out: &out, err: &errOut})
	return outcome{code, out.String(), errOut.String()}
}

func (o outcome) expect(t *testing.T, code exitCode, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if o.code != code || !strings.Contains(o.out+o.err, part) {
			t.Errorf("want status %d and %q, got %d and\n%s%s", code, part, o.code, o.out, o.err)
		}
	}
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPlanFormats(t *testing.T) {
	for _, format := range []string{"text", "json", "mermaid", "dot", "usages", "sync-waves"} {
		got := command(t, "", "plan", "-o", format, "testdata/gitops.yaml")
		got.expect(t, 0, "Did you mean the Database")
		expectGolden(t, "gitops."+format+".golden", got.out)
	}
}

func TestPlanOptions(t *testing.T) {
	command(t, "", "plan", "--strict", "testdata/gitops.yaml").expect(t, exitAttention, "matches nothing")
	command(t, "", "plan", "--strict", "example/postgresql/expected.yaml").expect(t, 0, "Wave 2\n  role (Role)")
	command(t, "", "plan", "-o", "usages", "--replay", "testdata/gitops.yaml").expect(t, 0, "replayDeletion: true")

	input := write(t, t.TempDir(), "input.yaml", "{kind: Input, rules: [{resource: {kind: Database, name: store-data}, uses: [Grant/.*]}]}")
	command(t, "", "plan", "--input", input, "testdata/gitops.yaml").expect(t, 0, "Database/store-data\n    uses Grant/store-data  rules[0].uses")

	const nowhere = "{apiVersion: v1, kind: Secret, metadata: {name: s}}\n---\n" +
		"{apiVersion: mysql.sql.m.crossplane.io/v1, kind: User, metadata: {name: u}, spec: {forProvider: {passwordSecretRef: {name: s, key: k}}}}"
	command(t, nowhere, "plan", "-o", "usages", "-").expect(t, exitError, "states no namespace")
	command(t, nowhere, "plan", "-o", "usages", "-n", "team", "-").expect(t, 0, "kind: Usage", "namespace: team")
}

func TestStrictPlanSeesWhatIsNotEnforced(t *testing.T) {
	manifests := widget("name: a, namespace: team", "") + "\n---\n" + widget("name: b, namespace: team", "widgetRef: {name: a}")
	for input, want := range map[string]string{"mode: Report": "None is enforced in Report mode", "usageAPI: Legacy": "cannot reach namespaced objects"} {
		command(t, manifests, "plan", "--strict", "-o", "usages", "--input", write(t, t.TempDir(), "input.yaml", input), "-").expect(t, exitAttention, want)
	}
}

func TestGeneratedUsagesAreStableBesideTheirManifests(t *testing.T) {
	manifests, err := os.ReadFile("testdata/gitops.yaml")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write(t, dir, "all.yml", string(manifests))
	write(t, dir, "kustomization.yaml", "resources: [all.yml, usages.yaml]")
	write(t, dir, "values.yaml", "replicas: 2")
	write(t, dir, "README.md", "Not: [YAML")

	first := command(t, "", "plan", "-o", "usages", dir)
	write(t, dir, "usages.yaml", first.out)
	if second := command(t, "", "plan", "-o", "usages", dir); first.out == "" || second != first {
		t.Errorf("first %v\nthen %v", first, second)
	}
}

func TestPlanKeepsCompositesApart(t *testing.T) {
	var dump string
	for _, owner := range []string{"a", "b"} {
		metadata := func(key string) string {
			return "name: " + owner + ", annotations: {crossplane.io/composition-resource-name: " + key + "}, ownerReferences: [{controller: true, uid: " + owner + "}]"
		}
		dump += "---\n" + sql("Role", metadata("role"), "") + "\n---\n" + sql("Database", metadata("db"), "ownerSelector: {matchControllerRef: true}") + "\n"
	}
	command(t, dump, "plan", "--strict", "-").expect(t, 0, "Database/a\n    uses Role/a ", "Database/b\n    uses Role/b ")
}

func TestNamesStayText(t *testing.T) {
	const manifest = `{"apiVersion": "v1", "kind": "K", "metadata": {"name": "a\"]; <b>\u001b[0m\n"}}`
	for format, want := range map[string]string{
		"text": `K/a"]; <b>\x1b[0m\n`, "mermaid": `n0["K/a#34;#93;#59; #60;b#62;#92;x1b#91;0m#92;n"]`, "dot": `n0 [label="K/a\"]; <b>\\x1b[0m\\n"];`,
	} {
		command(t, manifest, "plan", "-o", format, "-").expect(t, 0, want)
	}
	if got, want := text.Command("kubectl", "a b", "it's", "$(x)"), `kubectl 'a b' 'it'\''s' '$(x)'`; got != want {
		t.Errorf("want %s, got %s", want, got)
	}
}

func TestErrors(t *testing.T) {
	command(t, "", "plan", "missing.yaml").expect(t, exitError, "missing.yaml")
	command(t, "# nothing", "plan", "-").expect(t, exitError, "found no Kubernetes object")
	command(t, "\n\nname: x", "plan", "-").expect(t, exitError, "stdin: line 3", "apiVersion and kind")
	command(t, sql("Role", "name: a", "")+"\n---\n"+sql("Role", "name: a", "x: 1"), "plan", "-").expect(t, exitError, "line 3: Role/a differs from the one in stdin: line 1")
	command(t, "", "plan", "-o", "png", "-").expect(t, exitError, "--output")
	command(t, "", "explain", "table").expect(t, exitError, "KIND/NAME")
	command(t, "", "explain", "--kubeconfig", "missing").expect(t, exitError, "cannot load a kubeconfig")
	command(t, "", "explain", "-f", "testdata/gitops.yaml", "user/nobody").expect(t, exitError, "user/nobody")
	command(t, "", "--tls-certs-dir=").expect(t, exitError, "--insecure")
}

func TestExplainExitStatus(t *testing.T) {
	terminating := widget("name: a, deletionTimestamp: '2026-01-01T00:00:00Z'", "")
	command(t, "", "explain", "-f", "testdata/gitops.yaml").expect(t, 0, "No teardown is hanging.")
	command(t, "{kind: List, apiVersion: v1, items: []}", "explain", "-f", "-").expect(t, 0, "No teardown is hanging.")
	command(t, "", "explain", "-f", "-").expect(t, exitError, "found no Kubernetes object")
	command(t, strings.Replace(terminating, "2026-01-01", "2026/01/01", 1), "explain", "-f", "-").expect(t, exitInProgress, "not an RFC 3339 time")
	command(t, terminating, "explain", "-f", "-").expect(t, exitInProgress, "Waiting: Widget/a")
	command(t, strings.Replace(terminating, "spec: {", "spec: {managementPolicies: [], ", 1), "explain", "-f", "-").expect(t, exitAttention, "paused")
}

func TestReadmeShowsWhatPlanDraws(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	drawn := command(t, "", "plan", "-o", "mermaid", "example/postgresql/expected.yaml").out
	if want := "```mermaid\n" + drawn + "```"; drawn == "" || !strings.Contains(string(readme), want) {
		t.Errorf("the README lacks\n%s", want)
	}
}
