//go:build render

package render

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/deletion-order/function-deletion-order/test/process"
)

var update = flag.Bool("update", false, "Write each example's expected.yaml anew.")

func TestExamples(t *testing.T) {
	compositions, _ := filepath.Glob(process.Root("example", "*", "composition.yaml"))
	if len(compositions) == 0 {
		t.Fatal("found no example")
	}
	binary, err := process.BuildFunction(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	renderer := &Renderer{Binary: binary, Scratch: t.TempDir()}
	defer renderer.Stop()

	// The functions outlive each subtest.
	ctx := t.Context()
	for _, composition := range compositions {
		example := filepath.Dir(composition)
		t.Run(filepath.Base(example), func(t *testing.T) {
			got, err := renderer.Render(ctx, example)
			if err != nil {
				t.Fatal(err)
			}
			expected := filepath.Join(example, "expected.yaml")
			if *update {
				if err := os.WriteFile(expected, got, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(expected)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), string(got)); diff != "" {
				t.Errorf("-want, +got (make golden accepts the change):\n%s", diff)
			}
		})
	}
}
