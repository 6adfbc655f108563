package main

import (
	"io"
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
