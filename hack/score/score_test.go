package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/deletion-order/function-deletion-order/test/fixture"
)

func TestScore(t *testing.T) {
	widget := func(name, uses string) *structpb.Struct {
		return fixture.Struct("%s", fixture.Managed("a.example.org", "Widget", "name: "+name, "widgetRef: {name: '"+uses+"'}"))
	}
	c := testCase{
		Resources: []*structpb.Struct{widget("a", "b"), widget("b", "c"), widget("c", ""), widget("d", "c"), widget("e", "c")},
		// Two are direct, one is implied, and one runs the other way.
		Edges: []link{{By: 0, Of: 1}, {By: 1, Of: 2}, {By: 0, Of: 2}, {By: 2, Of: 3}},
	}
	got, err := c.score(io.Discard)
	if want := (tally{cases: 1, edges: 4, found: 3, usages: 4, confirmed: 2, reversed: 1}); err != nil || got != want {
		t.Errorf("want %#v, got %#v, %v", want, got, err)
	}
}

func TestScoreStack(t *testing.T) {
	const document = `
resources:
  app: {apiVersion: a.example.org/v1, kind: Widget, spec: {forProvider: {widgetRef: {name: inner}}}}
  base: {apiVersion: example.org/v1, kind: Base, metadata: {name: base}}
  other: {apiVersion: a.example.org/v1, kind: Widget, metadata: {name: other}, spec: {forProvider: {}}}
  user: {apiVersion: a.example.org/v1, kind: Widget, spec: {forProvider: {widgetRef: {name: other}}}}
inside:
  base:
    inner: {apiVersion: a.example.org/v1, kind: Widget, metadata: {name: inner}, spec: {forProvider: {}}}
must: [app>base, other>user]`
	path := filepath.Join(t.TempDir(), "stack.yaml")
	if err := os.WriteFile(path, []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := scoreStacks(t.Context(), []string{path}, &table, io.Discard); err != nil || !strings.HasSuffix(table.String(), "\t1\t0 of 1\t1 of 1\t2\t1\t0\n") {
		t.Errorf("got %q, %v", table.String(), err)
	}
}
