package main

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/deletion-order/function-deletion-order/internal/command/plan"
)

func documents(manifests ...string) string { return strings.Join(manifests, "\n---\n") + "\n" }

func roleAndDatabase(metadata string) string {
	return documents(sql("Role", "name: app, "+metadata, ""), sql("Database", "name: app, "+metadata, "owner: app"))
}

func repository(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		write(t, dir, name, content)
	}
	return dir
}

func planned(t *testing.T, stdin string, args ...string) (p plan.Report) {
	t.Helper()
	got := command(t, stdin, append([]string{"plan", "-o", "json"}, args...)...)
	if err := json.Unmarshal([]byte(got.out), &p); err != nil {
		t.Fatalf("%v: %s", err, got.err)
	}
	return p
}

func TestPlanSkipsWhatIsPlainlyNoManifest(t *testing.T) {
	others := map[string]string{
		"chart/Chart.yaml":            "apiVersion: v2\nname: chart\nversion: 1.0.0",
		"chart/values.yaml":           "replicas: 2",
		"chart/templates/db/a.yaml":   "{{- if .Values.on }}\napiVersion: v1\nkind: Secret\n{{- end }}",
		"chart/templates/quoted.yaml": `{apiVersion: v1, kind: Secret, metadata: {name: "{{ .Release.Name }}"}}`,
		"kind.yaml":                   "{kind: Cluster, apiVersion: kind.x-k8s.io/v1alpha4, nodes: []}",
		"input.yaml":                  "{apiVersion: deletionorder.fn.crossplane.io/v1beta1, kind: Input}",
		"tsconfig.json":               "{\n  // Strict.\n  \"strict\": true, /* a: b: c */ \"x\": [\n}",
		"words.json":                  `["a", "b"]`,
		"tests/00-assert.yaml":        sql("Role", "name: app", "connectionLimit: 1"),
		"tests/assert-role.yaml":      sql("Role", "namespace: ($namespace)", ""),
		"tests/ready.yaml":            "{apiVersion: v1, kind: Pod, status: {phase: Running}}",
	}
	dir := repository(t, others)
	write(t, dir, "db.yaml", roleAndDatabase(""))
	write(t, dir, "copy/db.yaml", roleAndDatabase(""))

	command(t, "", "plan", "--strict", dir).expect(t, 0, "uses Role/app", "Skipped what is not a manifest")
	var want []string
	for _, name := range slices.Sorted(maps.Keys(others)) {
		want = append(want, filepath.Join(dir, name))
		if name != "tests/00-assert.yaml" && name != "chart/templates/quoted.yaml" {
			command(t, "", "plan", filepath.Join(dir, name)).expect(t, exitError, name)
		}
	}
	if notes := planned(t, "", dir).Notes; len(notes) != 1 || !cmp.Equal(want, notes[0].Files) {
		t.Errorf("want one note on %v, got %+v", want, notes)
	}
}

func TestPlanOnADoubtfulOrBrokenFile(t *testing.T) {
	cases := map[string]struct {
		content string
		code    exitCode
		says    string
	}{
		"TemplateOutsideAChart": {"apiVersion: v1\nkind: Secret\nmetadata:\n  name: {{ name }}", exitAttention, "z.yaml (a template)"},
		"MisspeltType":          {"{ApiVersion: v1, Kind: Pod, metadata: {name: a}, spec: {}}", exitAttention, "has no apiVersion and kind"},
		"Overlay":               {"{apiVersion: install.istio.io/v1alpha1, kind: IstioOperator, spec: {profile: demo}}", exitAttention, "z.yaml (has no metadata)"},
		"ExampleTwice":          {sql("Role", "name: app", "connectionLimit: 1"), exitAttention, "Role/app in "},
		"BrokenYAML":            {"apiVersion: v1\nkind: Secret\nmetadata: a: b", exitError, "z.yaml: line 3"},
		"BrokenAroundATemplate": {"apiVersion: v1\nkind: ConfigMap\ndata:\n  t: |\n    {{ x }}\nmetadata: a: b", exitError, "z.yaml: line 6"},
		"NoKind":                {"{apiVersion: v1, metadata: {name: a}}", exitError, "needs apiVersion and kind"},
		"NoName":                {sql("Role", "", ""), exitError, "needs a metadata.name"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			dir := repository(t, map[string]string{"db.yaml": roleAndDatabase(""), "z.yaml": tc.content})
			command(t, "", "plan", "--strict", dir).expect(t, tc.code, tc.says)
		})
	}
}

func TestPlanSkipsErrorsOnlyInATest(t *testing.T) {
	dir := repository(t, map[string]string{"00-role.yaml": sql("Role", "name: app", ""), "10-errors.yaml": sql("Database", "name: errors", "owner: app")})
	command(t, "", "plan", dir).expect(t, 0, "Database/errors\n    uses Role/app")
	write(t, dir, "00-assert.yaml", sql("Role", "name: app", ""))
	command(t, "", "plan", dir).expect(t, 0, "10-errors.yaml (a test assertion)")
}

func TestPlanPrefersABaseToItsPatch(t *testing.T) {
	dir := repository(t, map[string]string{"a/patch.yaml": sql("Database", "name: app", ""), "base/db.yaml": roleAndDatabase("")})
	command(t, "", "plan", dir).expect(t, 0, "uses Role/app", "a/patch.yaml: line 1")
}

func composition(steps string) string {
	return "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: c}, spec: {pipeline: [{step: a, functionRef: {name: other}}, " + steps + "]}}"
}

func TestPlanSaysToRenderAComposition(t *testing.T) {
	dir := repository(t, map[string]string{"my c.yaml": composition("{step: b, functionRef: {name: function-deletion-order}}")})
	file := filepath.Join(dir, "my c.yaml")
	got := command(t, "", "plan", "--strict", file)
	got.expect(t, exitAttention, "must be rendered first", "crossplane render xr.yaml '"+file+"' functions.yaml | function-deletion-order plan --input '"+file+"' -")
	if strings.Contains(got.out, "No dependency was found") {
		t.Errorf("it claims to know the order:\n%s", got.out)
	}

	command(t, "", "plan", "--strict", dir).expect(t, exitAttention, "must be rendered first")
	write(t, dir, "db.yaml", roleAndDatabase(""))
	command(t, "", "plan", "--strict", dir).expect(t, 0, "must be rendered first")
}

func TestPlanFindsNothingInTemplates(t *testing.T) {
	resources := "resources: [{base: " + sql("Grant", "", "roleRef: {name: app}, databaseRef: {name: patched}") + "}]"
	for _, c := range []string{composition("{input: {" + resources + "}}"), strings.Replace(composition(""), "spec: {", "spec: {"+resources+", ", 1)} {
		p := planned(t, documents(sql("Role", "name: app", ""), c), "-")
		if len(p.Edges) > 0 || len(p.Notes) != 1 {
			t.Errorf("want only the note to render, got %+v and %+v", p.Edges, p.Notes)
		}
	}
}

func TestPlanTakesItsInputFromAComposition(t *testing.T) {
	with := func(steps string) outcome {
		return command(t, roleAndDatabase(""), "plan", "--input", write(t, t.TempDir(), "c.yaml", composition(steps)), "-")
	}
	const step = "{functionRef: {name: renamed}, input: {apiVersion: deletionorder.fn.crossplane.io/v1beta1, kind: Input, protect: [{resource: Role/app, reason: Audit.}]}}"
	with(step).expect(t, 0, "Protected\n  Role/app  Role/app is protected: Audit.")
	with("{functionRef: {name: acme-function-deletion-order}}").expect(t, 0, "uses Role/app")
	with("").expect(t, exitError, "no step of the Composition")
	with(step+", "+strings.Replace(step, "Audit", "Other", 1)).expect(t, exitError, "different inputs")
}
