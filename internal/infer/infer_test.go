package infer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/edge"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/view"
	"github.com/deletion-order/function-deletion-order/test/fixture"
)

type resources = fixture.Resources

// A testCase wants edges as "user>used", and notes as "Kind:resource".
type testCase struct {
	input             string
	desired, observed resources
	want              string
}

func find(t *testing.T, req *fnv1.RunFunctionRequest) *Findings {
	t.Helper()
	cfg, err := config.Read(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	v, err := view.Read(req)
	if err != nil {
		t.Fatal(err)
	}
	return Find(v, cfg)
}

func describe(found *Findings, keep func(edge.Edge) bool) string {
	var all []string
	for _, e := range slice.Filter(found.Edges, keep) {
		all = append(all, e.User.Name+">"+e.Used.Name)
	}
	for _, n := range found.Notes {
		all = append(all, string(n.Kind)+":"+n.Resource.Name)
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), " ")
}

func anyEdge(e edge.Edge) bool { return !e.Implicit }

func run(t *testing.T, keep func(edge.Edge) bool, cases map[string]testCase) {
	t.Helper()
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got := describe(find(t, fixture.Request(tc.input, tc.desired, tc.observed)), keep); got != tc.want {
				t.Errorf("want %q, got %q", tc.want, got)
			}
		})
	}
}

// cloud returns a managed resource of a made-up provider, as "service/Kind".
func cloud(kind, metadata, forProvider string) string {
	group, kind, _ := strings.Cut(kind, "/")
	return fixture.Managed(group+".cloud.example.org", kind, metadata, forProvider)
}

// with adds top-level fields, or with "spec" fields of the spec, to a manifest.
func with(manifest, where, fields string) string {
	if where == "spec" {
		return strings.Replace(manifest, "spec: {", "spec: {"+fields+", ", 1)
	}
	return "{" + fields + ", " + manifest[1:]
}

func plain(apiVersion, kind, metadata, rest string) string {
	return fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {%s}, %s}", apiVersion, kind, metadata, rest)
}

func wrapping(name, manifest string) string {
	return fixture.Managed("kubernetes.crossplane.io", "Object", "name: "+name, "manifest: "+manifest)
}
