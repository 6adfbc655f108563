package explain

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/test/fixture"
)

const (
	terminating = "deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: [provider], "
	refused     = "annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}, "
	owned       = "ownerReferences: [{controller: true, apiVersion: a.io/v1, kind: Stack, name: xr, uid: xr}], "
)

func thing(name, metadata, failure string) string {
	return fmt.Sprintf("{apiVersion: a.io/v1, kind: Thing, metadata: {%s name: %s}, status: {conditions: [{type: Synced, status: 'False', message: %q}]}}", metadata, name, failure)
}

func usage(by, of string) string {
	user := "reason: Keep it."
	if by != "" {
		user = "by: {apiVersion: a.io/v1, kind: Thing, resourceRef: {name: " + by + "}}"
	}
	return fmt.Sprintf("{apiVersion: protection.crossplane.io/v1beta1, kind: ClusterUsage, metadata: {name: %s-%s, labels: {crossplane.io/composite: xr}}, "+
		"spec: {replayDeletion: true, %s, of: {apiVersion: a.io/v1, kind: Thing, resourceRef: {name: %[2]s}}}}", by, of, user)
}

func TestExplain(t *testing.T) {
	chain := func(top string) []string {
		return []string{top, thing("b", refused, ""), thing("c", refused, ""), usage("a", "b"), usage("b", "c")}
	}
	composite := func(metadata string) string {
		return "{apiVersion: a.io/v1, kind: Stack, metadata: {" + metadata + " name: xr, uid: xr}}"
	}
	cases := map[string]struct {
		objects []string
		query   Query
		// want has each cause as "resource:kind", and each hazard as "!resource".
		want string
		says string
	}{
		"Observe": {
			objects: chain(thing("a", terminating, "observe failed: no")), want: "a:" + string(ObserveFails),
			says: "Terminating: for 90m, since 2026-01-01T00:00:00Z\n  Last error:  observe failed: no\n  Finalizers:  provider\n  Only waiting for it: Thing/b, Thing/c",
		},
		"Delete": {objects: chain(thing("a", terminating, "delete failed: no")), want: "a:" + string(DeleteFails), says: `orphans the external Thing "a"`},
		"Credentials": {
			objects: chain(thing("a", terminating, `connect failed: cannot get referenced ProviderConfig: "default" not found`)), want: "a:" + string(MissingCredentials),
		},
		"Paused": {
			objects: chain(thing("a", terminating+"annotations: {crossplane.io/paused: 'true'},", "")), want: "a:" + string(Paused),
			says: "kubectl --context=prod annotate thing.a.io/a crossplane.io/paused-",
		},
		"Waiting":   {objects: chain(thing("a", terminating, "")), want: "a:" + string(Deleting)},
		"Protected": {objects: append(chain(thing("a", refused, "")), usage("", "a")), want: "a:" + string(Protected), says: "Keep it."},
		"Cycle": {
			objects: append(chain(thing("a", refused, "")), usage("c", "a")), want: "a:" + string(Cycle),
			says: "label clusterusage.protection.crossplane.io/c-a crossplane.io/composite-",
		},
		"OldAttemptOnALiveResource": {objects: chain(thing("a", "", "")), want: "!b !c", says: "deletion-attempt-with-policy-"},
		"LiveOwnerWhileAUserGoes": {
			objects: []string{composite(""), thing("a", terminating, ""), thing("b", refused+owned, ""), usage("a", "b")}, want: "a:" + string(Deleting) + " !b",
		},
		"UserThatStays": {
			objects: []string{thing("a", "", ""), thing("b", refused+owned, ""), usage("a", "b")},
			query:   Query{Kind: "stacks", Name: "xr", Complete: true}, want: "a:" + string(StillWanted),
		},
		"Leftover": {objects: []string{thing("b", refused+owned, ""), usage("a", "b")}, query: Query{Complete: true}, want: "b:" + string(LeftoverUsage)},
		"Foreground": {
			objects: []string{composite("deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: [foregroundDeletion],"), thing("a", terminating+owned, "delete failed")},
			want:    "a:" + string(DeleteFails), says: "Only waiting for it: Stack/xr",
		},
		"OnlyTheTarget": {
			objects: append(chain(thing("a", terminating, "")), thing("other", terminating, "delete failed")),
			query:   Query{Kind: "thing.a.io", Name: "c"}, want: "a:" + string(Deleting),
		},
		"NoSecrets": {
			objects: []string{thing("a", terminating, "delete failed: hunter2"), "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {k: aHVudGVyMg==}}"},
			want:    "a:" + string(DeleteFails), says: "delete failed: [redacted]",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var objects []object.Object
			for _, manifest := range tc.objects {
				objects = append(objects, fixture.Object("%s", manifest))
			}
			report, err := Explain(objects, tc.query)
			if err != nil {
				t.Fatal(err)
			}

			var got []string
			for _, c := range report.Causes {
				got = append(got, c.Resource.Ref.Name+":"+string(c.Kind))
			}
			for _, r := range report.Hazards {
				got = append(got, "!"+r.Ref.Name)
			}
			printed := Printer{Now: time.Date(2026, 1, 1, 1, 30, 0, 0, time.UTC), Flags: []string{"--context=prod"}}.Text(report)
			if strings.Join(got, " ") != tc.want || !strings.Contains(printed, tc.says) {
				t.Errorf("want %q and %q, got %q and\n%s", tc.want, tc.says, got, printed)
			}
		})
	}
}
