package main

import (
	"strings"
	"testing"
	"time"
)

func TestNoLookWhileNestedCompositesStart(t *testing.T) {
	for name, end := range map[string]func(*life){
		"Ready":   func(l *life) { l.RunProvider() },
		"Later":   func(l *life) { l.Now = l.Now.Add(31 * time.Second) },
		"Removal": func(l *life) { l.remove("network") },
	} {
		t.Run(name, func(t *testing.T) {
			l := emptyLife(t)
			asked := l.watchRequirements()
			l.nest("network", "", "Widget/vpc: "+leaf)
			l.nest("cluster", "", "Widget/nodes: "+refersTo("vpc"))
			l.compose()
			if got := said(l.compose()); asked["Widget"] > 0 || !strings.Contains(got, "Pending: Not looked into while they start") {
				t.Fatalf("want the look put off, got %v and %q", asked, got)
			}

			end(l)
			if got := usagesIn(l.compose()); got != "cluster>network" {
				t.Errorf("want the lifted edge, got %q: %s", got, said(l.Response))
			}
		})
	}
}
