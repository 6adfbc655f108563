//go:build e2e

package e2e

import (
	"testing"

	kerrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// A Gadget has no controller.
const gadgetCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.test.example.org}
spec:
  group: test.example.org
  names: {kind: Gadget, plural: gadgets}
  scope: Namespaced
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]`

// startRemovingAGadget leaves a removed Gadget terminating, until it is resumed.
func (s *stack) startRemovingAGadget() (resume func()) {
	s.Helper()
	s.compose(resources{
		"gadget": s.manifest("{apiVersion: test.example.org/v1, kind: Gadget, metadata: {name: $}}"),
		"user":   s.widget("user", "").annotated(names.Uses, "gadget"),
	})
	s.awaitOrdered()

	gadget := object.NewRef("test.example.org/v1", "Gadget", s.name, s.name)
	resume = s.delayDeletion(gadget)
	s.remove("gadget", "user")
	s.await("the Gadget's deletion", func() bool { return s.fetch(gadget).GetDeletionTimestamp() != nil })
	// Crossplane cannot finish a Usage whose target's kind is gone.
	s.await("the Usage to be gone", func() bool { return len(s.usages()) == 0 })
	s.expectSteady()
	return resume
}

// This one runs alone, because it stops Crossplane. That keeps every pass from seeing
// the Gadget gone while its kind is served, and makes Crossplane forget the kind.
func TestCRDDeletedDuringARemoval(t *testing.T) {
	s, control := newSerialStack(t, namespaced), newSerialStack(t, namespaced)
	control.becomeControl()
	s.apply("%s", gadgetCRD)
	crd := handle(object.NewRef("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "gadgets.test.example.org"))
	s.await("the kind to be served", func() bool {
		_, err := cluster.Client.RESTMapper().RESTMapping(schema.GroupKind{Group: "test.example.org", Kind: "Gadget"}, "v1")
		return err == nil
	})
	resume, resumeControl := s.startRemovingAGadget(), control.startRemovingAGadget()

	s.must(cluster.WithoutCrossplane(func() {
		s.must(cluster.Client.Delete(s.ctx(), crd))
		resume()
		resumeControl()
		s.await("the CRD to be gone", func() bool {
			return kerrors.IsNotFound(cluster.Client.Get(s.ctx(), client.ObjectKeyFromObject(crd), crd))
		})
	}))

	for _, each := range []*stack{control, s} {
		each.compose(each.widgets("later"))
		each.await("a later edit to be applied", func() bool { return each.get("later").Ready() })
		each.awaitOrdered()
	}
}
