package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/test/fixture"
)

var update = flag.Bool("update", false, "Write the golden files anew.")

func expectGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s: -want, +got:\n%s", path, diff)
	}
}

// TestStoredFormat pins what clusters hold. If it fails, an upgrade would recreate
// Usages or forget state: write a migration, and do not just accept the change.
func TestStoredFormat(t *testing.T) {
	var out strings.Builder
	record := func(title string, rsp *fnv1.RunFunctionResponse) {
		fmt.Fprintf(&out, "---\n# %s\n", title)
		for _, key := range slices.Sorted(maps.Keys(rsp.GetDesired().GetResources())) {
			data, err := yaml.Marshal(map[string]any{key: desiredIn(rsp, key).Struct().AsMap()})
			if err != nil {
				t.Fatal(err)
			}
			out.Write(data)
		}
	}

	record("Cluster-scoped", call(t, fixture.Request("{protect: [{resource: database}]}", database(), nil)))
	record("Legacy", call(t, fixture.Request("{usageAPI: Legacy}", database(), nil)))

	l := newLife(t, "{replace: [{resource: app}]}")
	record("In force", l.Response)
	l.Get("cache").Annotations[names.Recreate] = "true"
	record("A replacement starts", l.compose())
	l.expect("app cache", "Ordered")

	l.ask("cache", "", "")
	l.ask("newcomer", "", "widgetSelector: {matchControllerRef: true}")
	l.remove("network")
	record("A Usage retires, and a newcomer waits", l.compose())
	record("A hold awaits its Usage", l.compose())

	groups := fixture.Resources{}
	for i := range 5 {
		groups[fmt.Sprint("a", i)], groups[fmt.Sprint("b", i)] = widget("", ""), widget("", "")
	}
	rsp := call(t, fixture.Request("{rules: [{sequence: [{kind: Widget, name: a.}, b.]}]}", groups, nil))
	maps.DeleteFunc(rsp.GetDesired().GetResources(), func(key string, _ *fnv1.Resource) bool { return groups[key] != "" })
	record("A barrier", rsp)

	expectGolden(t, "stored-v1.yaml", out.String())
}
