package explain

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/cluster"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/test/fixture"
)

const (
	terminating = "deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: [provider], "
	refused     = "annotations: {usage.crossplane.io/deletion-attempt-with-policy: Background}, "
	held        = "annotations: {deletionorder.fn.crossplane.io/held: 'true'}, "
	composed    = "annotations: {crossplane.io/composition-resource-name: key}, "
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
	live := cluster.View{Versions: map[object.GroupKind][]string{{Group: "a.io", Kind: "Thing"}: {"v1"}, {Group: "a.io", Kind: "Stack"}: {"v1"}}}
	withoutStacks := cluster.View{Versions: live.Versions, Unread: map[object.GroupKind]bool{{Group: "a.io", Kind: "Stack"}: true}, Gaps: []string{"stacks: no"}}
	managed := func(manifest, spec string) string {
		return fixture.With(manifest, "", "spec: {forProvider: {"+spec+"}}")
	}
	with := func(manifest, metadata string) string {
		return strings.Replace(manifest, "metadata: {", "metadata: {"+metadata, 1)
	}
	userAt := func(apiVersion, manifest string) string {
		return strings.Replace(manifest, "by: {apiVersion: a.io/v1", "by: {apiVersion: "+apiVersion, 1)
	}
	barrier := thing("a", "annotations: {deletionorder.fn.crossplane.io/role: barrier},", "")
	const namespace = "{apiVersion: v1, kind: Namespace, metadata: {" + terminating + "name: ns}}"
	cases := map[string]struct {
		objects []string
		query   Query
		// view is that of a dump, unless it is given.
		view cluster.View
		// want has each cause as "resource:kind", and each hazard as "!resource".
		want string
		// says and never are parts of the text.
		says, never string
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
			query:   Query{Kind: "stacks", Name: "xr"}, view: live, want: "a:" + string(StillWanted),
		},
		"Leftover": {objects: []string{thing("b", refused+owned, ""), usage("a", "b")}, view: live, want: "b:" + string(LeftoverUsage)},
		"Foreground": {
			objects: []string{composite("deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: [foregroundDeletion],"), thing("a", terminating+owned, "delete failed")},
			want:    "a:" + string(DeleteFails), says: "Only waiting for it: Stack/xr",
		},
		"OnlyTheTarget": {
			objects: append(chain(thing("a", terminating, "")), thing("other", terminating, "delete failed")),
			query:   Query{Kind: "thing.a.io", Name: "c"}, want: "a:" + string(Deleting),
		},
		"HeldForALiveUser": {
			objects: []string{composite(""), thing("top", owned, ""), thing("a", owned, ""), thing("b", held+owned, ""), usage("top", "a"), usage("a", "b")},
			want:    "a:" + string(StillWanted), says: "remove it from the composite Stack/xr", never: "kubectl --context=prod delete",
		},
		"HeldForAProtectedUser": {
			objects: []string{composite(""), thing("a", owned, ""), thing("b", held+owned, ""), usage("", "a"), usage("a", "b")},
			want:    "a:" + string(StillWanted), never: "kubectl --context=prod delete",
		},
		"LiveOwnerWhileAUsageGoes": {
			objects: []string{composite(""), thing("a", terminating, ""), thing("b", refused+owned, ""), with(usage("a", "b"), terminating)}, want: "a:" + string(Deleting) + " !b",
		},
		"UserInsideAHeldComposite": {
			objects: []string{composite(held), thing("a", owned, ""), thing("live", "", ""), strings.Replace(usage("live", "xr"), "of: {apiVersion: a.io/v1, kind: Thing", "of: {apiVersion: a.io/v1, kind: Stack", 1)},
			want:    "live:" + string(StillWanted), says: "Only waiting for it: Stack/xr, Thing/a",
		},
		"WantedAgain": {
			objects: []string{fixture.With(composite(""), "", "spec: {resourceRefs: [{apiVersion: a.io/v1, kind: Thing, name: a}]}"), managed(thing("a", terminating+owned, "delete failed"), "")},
			want:    "a:" + string(DeleteFails), says: `["Observe"]}}'` + "\n  Only to destroy it with its data, fix",
		},
		"KeptByItsDeletionPolicy": {
			objects: []string{fixture.With(managed(thing("a", terminating, "delete failed"), ""), "spec", "deletionPolicy: Delete")},
			want:    "a:" + string(DeleteFails), says: `"Orphan"}}'` + "\n  To delete it with its data, fix",
		},
		"OrphanOverruled": {
			objects: []string{fixture.With(managed(thing("a", terminating, "delete failed"), ""), "spec", "deletionPolicy: Orphan, managementPolicies: [Observe, Delete]")},
			want:    "a:" + string(DeleteFails), says: `["Observe"]}}'` + "\n  To delete it with its data, fix",
		},
		"PasswordSecret": {
			objects: []string{managed(thing("a", terminating, `observe failed: cannot get password secret: Secret "pw" not found`), "passwordSecretRef: {name: pw}")},
			want:    "a:" + string(MissingSecret), says: `"pw" again, which spec.forProvider.passwordSecretRef names`, never: "ProviderConfig",
		},
		"CycleOfLiveResourcesDoesNotReplay": {
			objects: append(chain(thing("a", refused, "")), usage("c", "a")), want: "a:" + string(Cycle), says: `c-a --type=merge -p '{"spec":{"replayDeletion":false}}'`,
		},
		"ConfigDeadlock": {
			objects: []string{
				managed(thing("a", refused, ""), ""), strings.Replace(usage("default", "a"), "kind: Thing", "kind: ProviderConfig", 1),
				"{apiVersion: a.io/v1, kind: ProviderConfig, metadata: {name: default, deletionTimestamp: '2026-01-01T00:00:00Z', finalizers: [in-use.crossplane.io]}}",
			},
			want: "default:" + string(ConfigDeadlock), says: "delete clusterusage.protection.crossplane.io/default-a",
		},
		"UnservedKind": {
			objects: []string{thing("b", refused+owned, ""), with(userAt("gone.io/v1", usage("a", "b")), terminating)}, view: live,
			want: "a-b:" + string(UnservedKind), says: "Only waiting for it: Thing/b\n  Not served:  Thing of gone.io/v1",
		},
		"UnservedVersion": {
			objects: []string{with(userAt("a.io/v0", usage("a", "b")), terminating)}, view: live,
			want: "a-b:" + string(UnservedKind), says: `{"spec":{"by":{"apiVersion":"a.io/v1"}}}`, never: `"finalizers"`,
		},
		"UndiscoveredIsNotUnserved": {
			objects: []string{thing("b", held, ""), userAt("down.io/v1", usage("a", "b"))}, view: cluster.View{Versions: live.Versions, Undiscovered: map[string]bool{"down.io": true}},
			want: "b:" + string(UnseenUser), never: "kubectl --context=prod delete",
		},
		"OwnerlessBarrier": {
			objects: []string{barrier, thing("b", refused, ""), with(usage("a", "b"), composed)},
			want:    "a:" + string(OwnerlessBarrier), says: `"replayDeletion":false}}'` + "\n    kubectl --context=prod delete thing.a.io/a",
		},
		"BarrierOfALiveUser": {
			objects: []string{thing("top", "", ""), barrier, thing("b", held, ""), usage("top", "a"), usage("a", "b")}, want: "top:" + string(StillWanted),
		},
		"Orphans": {
			objects: []string{thing("a", terminating, ""), thing("b", refused, ""), with(usage("a", "b"), composed)},
			want:    "a:" + string(Deleting) + " !b", says: "an orphaning delete left Usages that replay",
		},
		"BackgroundTeardownLeavesNoOrphans": {
			objects: []string{thing("a", terminating+owned, ""), thing("b", refused+owned, ""), with(usage("a", "b"), composed)}, view: live,
			want: "a:" + string(Deleting), never: "orphaning",
		},
		"AnotherNamespace": {objects: []string{namespace}, query: Query{Namespace: "mine"}, says: "No teardown is hanging"},
		"CredentialsInATerminatingNamespace": {
			objects: []string{namespace, managed(thing("a", terminating+"namespace: ns,", "cannot get credentials secret"), "")},
			want:    "a:" + string(TerminatingNamespace), says: "Only waiting for it: Namespace/ns", never: "again",
		},
		"UnreadOwnerIsNotGone": {
			objects: []string{thing("b", refused+owned, ""), with(usage("a", "b"), terminating)}, view: withoutStacks,
			want: "!b", says: "Could not read stacks: no", never: "No teardown is hanging",
		},
		"NoSecrets": {
			objects: []string{thing("a", terminating, "delete failed: hunter2"), "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {k: aHVudGVyMg==}}"},
			want:    "a:" + string(DeleteFails), says: "delete failed: [redacted]",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			for _, manifest := range tc.objects {
				tc.view.Objects = append(tc.view.Objects, fixture.Object("%s", manifest))
			}
			report, err := Explain(&tc.view, tc.query)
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
			if tc.never != "" && strings.Contains(printed, tc.never) {
				t.Errorf("want no %q in\n%s", tc.never, printed)
			}
		})
	}
}
