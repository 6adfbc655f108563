package object_test

import (
	"crypto/sha256"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/deletion-order/function-deletion-order/test/fixture"
)

func TestApplied(t *testing.T) {
	cases := map[string]struct{ reason, kind, ours, theirs, live, want string }{
		"OnlyOurFields": {
			reason: "What the provider filled in stays the provider's.",
			ours:   "f:spec: {f:size: {}, f:list: {}, f:atomic: {}}", theirs: "f:spec: {f:zone: {}}",
			live: "spec: {size: 1, zone: a, list: [1, 2], atomic: {k: v}}, status: {id: x}",
			want: "spec: {size: 1, list: [1, 2], atomic: {k: v}}",
		},
		"AppliedEmpty": {
			reason: "A map that was applied empty is not ours to fill.",
			ours:   "f:spec: {f:forProvider: {}}", theirs: "f:spec: {f:forProvider: {f:zone: {}}}",
			live: "spec: {forProvider: {zone: a}}", want: "spec: {forProvider: {}}",
		},
		"KeyedList": {
			reason: "Items keep their order and their keys, even defaulted ones.",
			ours:   `f:ports: {'k:{"port":9,"protocol":"TCP"}': {.: {}, f:port: {}}, 'k:{"port":1,"protocol":"TCP"}': {.: {}, f:port: {}, f:name: {}}}`,
			live:   "ports: [{port: 9, protocol: TCP, node: 3}, {port: 5, protocol: TCP}, {port: 1, protocol: TCP, name: web}]",
			want:   "ports: [{port: 9, protocol: TCP}, {port: 1, protocol: TCP, name: web}]",
		},
		"Set": {
			reason: "Of a set, only our members are ours.",
			ours:   `f:set: {'v:"b"': {}}`, live: "set: [a, b]", want: "set: [b]",
		},
		"StringData": {
			reason: "The API server stores stringData as data.", kind: "Secret",
			ours: "f:stringData: {f:a: {}}, f:data: {f:b: {}}", live: "data: {a: b25l, b: dHdv, c: dGhyZWU=}",
			want: "stringData: {a: one}, data: {b: dHdv}",
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			kind := "Thing"
			if tc.kind != "" {
				kind = tc.kind
			}
			live := fixture.Object(`{apiVersion: v1, kind: %s, %s, metadata: {name: x, namespace: z, uid: u, managedFields: [
				{manager: provider, fieldsV1: {%s}}, {manager: apiextensions.crossplane.io/composed/0a, fieldsV1: {%s}}]}}`, kind, tc.live, tc.theirs, tc.ours)
			want := fixture.Struct("{apiVersion: v1, kind: %s, metadata: {name: x, namespace: z}, %s}", kind, tc.want)
			if diff := cmp.Diff(want, live.Applied().Struct(), protocmp.Transform()); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

func TestAppliedWithoutManagedFields(t *testing.T) {
	live := fixture.Object(`{apiVersion: v1, kind: Thing, spec: {a: 1}, status: {b: 2}, metadata: {name: x, uid: u, resourceVersion: "7",
		finalizers: [theirs], ownerReferences: [{uid: o}], labels: {team: a, crossplane.io/in-use: "true"}}}`)
	want := fixture.Struct("{apiVersion: v1, kind: Thing, spec: {a: 1}, metadata: {name: x, labels: {team: a}}}")
	if diff := cmp.Diff(want, live.Applied().Struct(), protocmp.Transform()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
}

func TestAppliedAfterAChangeOfHands(t *testing.T) {
	live := fixture.Object(`{apiVersion: v1, kind: Thing, spec: {old: 1, new: 2}, metadata: {name: x,
		ownerReferences: [{apiVersion: example.org/v1, kind: Stack, name: second, controller: true}], managedFields: [
		{manager: apiextensions.crossplane.io/composed/0a, fieldsV1: {f:spec: {f:old: {}}}},
		{manager: apiextensions.crossplane.io/composed/%x, fieldsV1: {f:spec: {f:new: {}}}}]}}`, sha256.Sum256([]byte("secondStack.example.org")))
	want := fixture.Object("{apiVersion: v1, kind: Thing, spec: {new: 2}, metadata: {name: x}}")
	if diff := cmp.Diff(want.Struct(), live.Applied().Struct(), protocmp.Transform()); diff != "" {
		t.Errorf("-want, +got:\n%s", diff)
	}
	if !live.HasSpecOf(want) {
		t.Error("the former composite's fields count as an edit that is pending")
	}
}

func TestReady(t *testing.T) {
	for manifest, want := range map[string]bool{
		"{apiVersion: v1, kind: Secret}": true,
		"{apiVersion: v1, kind: Secret, metadata: {deletionTimestamp: '2026-01-01T00:00:00Z'}}":              false,
		"{kind: ProviderConfig, spec: {credentials: {}}}":                                                    true,
		"{kind: Role, spec: {forProvider: {}}}":                                                              false,
		"{kind: Nested, spec: {crossplane: {}}}":                                                             false,
		"{kind: Role, spec: {forProvider: {}}, status: {conditions: [{type: Ready, status: 'True'}]}}":       true,
		"{apiVersion: apps/v1, kind: Deployment}":                                                            false,
		"{apiVersion: apps/v1, kind: Deployment, status: {conditions: [{type: Available, status: 'True'}]}}": true,
		"{apiVersion: apps/v1, kind: StatefulSet, spec: {replicas: 2}, status: {readyReplicas: 1}}":          false,
	} {
		if got := fixture.Object("%s", manifest).Ready(); got != want {
			t.Errorf("%s: want %t", manifest, want)
		}
	}
}
