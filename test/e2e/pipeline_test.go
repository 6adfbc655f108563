//go:build e2e

package e2e

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

// useInput puts our step in the pipeline, with the input's fields in flow style.
func (s *stack) useInput(fields string) {
	s.Helper()
	if !s.control {
		s.usePipeline(s.step("deletion-order", fields))
	}
}

func (s *stack) step(name, fields string) string {
	step := "{step: " + name + ", functionRef: {name: " + s.function + "}"
	if fields != "" {
		step += ", input: {apiVersion: deletionorder.fn.crossplane.io/v1beta1, kind: Input, " + fields + "}"
	}
	return step + "}"
}

func (s *stack) takeStepOut() { s.usePipeline("") }

// usePipeline makes no revision before there is a composite, which could otherwise
// start with an earlier one that Crossplane still has in its cache.
func (s *stack) usePipeline(ourSteps string) {
	s.Helper()
	if s.ourSteps = ourSteps; s.published {
		s.publishComposition()
	}
}

func (s *stack) publishComposition() {
	s.Helper()
	s.published = true
	s.apply(`
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: %s}
spec:
  compositeTypeRef: {apiVersion: stacks.example.org/v1, kind: %s}
  mode: Pipeline
  pipeline: [{step: compose, functionRef: {name: compose}}, %s]`, s.name, s.kind, s.ourSteps)

	// An edit that came before the new revision would run the old pipeline.
	composition := handle(object.NewRef("apiextensions.crossplane.io/v1", "Composition", "", s.name))
	s.must(cluster.Client.Get(s.ctx(), client.ObjectKeyFromObject(composition), composition))
	s.await("the Composition's revision", func() bool {
		revisions := &unstructured.UnstructuredList{}
		revisions.SetGroupVersionKind(composition.GroupVersionKind().GroupVersion().WithKind("CompositionRevisionList"))
		s.must(cluster.Client.List(s.ctx(), revisions, client.MatchingLabels{"crossplane.io/composition-name": s.name}))
		return slices.ContainsFunc(revisions.Items, func(r unstructured.Unstructured) bool {
			revision, _, _ := unstructured.NestedInt64(r.Object, "spec", "revision")
			return revision == composition.GetGeneration()
		})
	})
}

// useOwnFunction gives the scenario a process of its own, to kill or to configure.
func (s *stack) useOwnFunction(env ...string) *function {
	f := &function{name: s.name, env: env}
	s.must(f.start(s.ctx()))
	s.function = f.name
	s.useInput("")
	return f
}
