//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/deletion-order/function-deletion-order/test/e2e/standin"
)

type (
	manifest  map[string]any
	resources map[string]manifest
)

func (r resources) encode() string {
	data, err := json.Marshal(r)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// manifest parses flow-style YAML, in which $ stands for the scenario's name.
func (s *stack) manifest(format string, args ...any) manifest {
	s.Helper()
	var m manifest
	s.must(yaml.Unmarshal([]byte(strings.ReplaceAll(fmt.Sprintf(format, args...), "$", s.name)), &m))
	return m.with(s.name, "metadata", "labels", stackLabel)
}

func (m manifest) with(value any, path ...string) manifest {
	if err := unstructured.SetNestedField(m, value, path...); err != nil {
		panic(err)
	}
	return m
}

func (m manifest) annotated(name, value string) manifest {
	return m.with(value, "metadata", "annotations", name)
}

func (m manifest) in(namespace string) manifest {
	if *onV1 {
		return m
	}
	return m.with(namespace, "metadata", "namespace")
}

// unnamed leaves the name to Crossplane.
func (m manifest) unnamed() manifest {
	unstructured.RemoveNestedField(m, "metadata", "name")
	return m
}

func (s *stack) managed(apiVersion, kind, name, forProvider string) manifest {
	return s.manifest("{apiVersion: %s, kind: %s, metadata: {name: $-%s}, spec: {forProvider: {%s}}}", apiVersion, kind, name, forProvider)
}

func (s *stack) sql(kind, name, forProvider string) manifest {
	return s.managed(standin.SQLGroup+"/v1alpha1", kind, name, forProvider)
}

func (s *stack) widget(name, forProvider string) manifest {
	return s.managed("test.example.org/v1", "Widget", name, forProvider)
}

func (s *stack) clusterWidget(name, forProvider string) manifest {
	return s.managed("test.example.org/v1", "ClusterWidget", name, forProvider)
}

// database returns a Role, a Database and a Grant, which all have one name.
func (s *stack) database() resources {
	return resources{
		"role":     s.sql("Role", "app", "connectionLimit: 7"),
		"database": s.sql("Database", "app", "ownerRef: {name: $-app}"),
		"grant":    s.sql("Grant", "app", "privileges: [ALL], roleRef: {name: $-app}, databaseRef: {name: $-app}"),
	}
}

// selectingDatabase is the same as most Compositions write it: with no names.
func (s *stack) selectingDatabase() resources {
	const same = "Selector: {matchControllerRef: true}"
	return resources{
		"role":     s.sql("Role", "app", "connectionLimit: 7").unnamed(),
		"database": s.sql("Database", "app", "owner"+same).unnamed(),
		"grant":    s.sql("Grant", "app", "privileges: [ALL], role"+same+", database"+same).unnamed(),
	}
}

// databaseWithCredentials composes the ProviderConfig and its Secret too.
func (s *stack) databaseWithCredentials() resources {
	all := s.withConfig(s.database())
	all["secret"] = s.manifest("{apiVersion: v1, kind: Secret, metadata: {name: $}, stringData: %s}", superuser())
	return all
}

// withConfig gives some resources a ProviderConfig, which reads the Secret that has
// the scenario's name.
func (s *stack) withConfig(all resources) resources {
	for _, m := range all {
		m.with(map[string]any{"kind": "ProviderConfig", "name": s.name}, "spec", "providerConfigRef")
	}
	all["config"] = s.manifest("{apiVersion: %s/v1alpha1, kind: ProviderConfig, metadata: {name: $}, "+
		"spec: {sslMode: disable, credentials: {source: PostgreSQLConnectionSecret, connectionSecretRef: {name: $}}}}", standin.SQLGroup)
	return all
}

// widgets returns Widgets that know nothing of each other.
func (s *stack) widgets(keys ...string) resources {
	all := resources{}
	for _, key := range keys {
		all[key] = s.widget(key, "size: small")
	}
	return all
}

// chain returns Widgets of which each refers to the one before.
func (s *stack) chain(keys ...string) resources {
	all := s.widgets(keys...)
	for i := 1; i < len(keys); i++ {
		all[keys[i]].with(s.name+"-"+keys[i-1], "spec", "forProvider", "widgetRef", "name")
	}
	return all
}

// nested returns a composite with some resources, and a Composition for it.
func (s *stack) nested(inner resources) manifest { return s.layer("inner", inner) }

// layer is nested for a scenario with several. None of them runs our step.
func (s *stack) layer(name string, inner resources) manifest {
	s.apply("{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: %s-inner}, spec: {mode: Pipeline, "+
		"compositeTypeRef: {apiVersion: stacks.example.org/v1, kind: Stack}, pipeline: [{step: compose, functionRef: {name: compose}}]}}", s.name)
	return s.manifest("{apiVersion: stacks.example.org/v1, kind: Stack, metadata: {name: $-%s}, "+
		"spec: {%s, manifests: %q}}", name, compositionRef("$-inner"), inner.encode())
}

// usage returns a hand-written Usage between two composed resources.
func (s *stack) usage(by, of manifest) manifest {
	end := func(m manifest) string {
		name, _, _ := unstructured.NestedString(m, "metadata", "name")
		return fmt.Sprintf("{apiVersion: %s, kind: %s, resourceRef: {name: %s}}", m["apiVersion"], m["kind"], name)
	}
	return s.manifest("{apiVersion: %s/v1beta1, kind: Usage, spec: {replayDeletion: true, by: %s, of: %s}}", usageGroup, end(by), end(of))
}
