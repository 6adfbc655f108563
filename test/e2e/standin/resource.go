package standin

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/crossplane/crossplane-runtime/v2/pkg/reference"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A managedResource is of the one kind that has the parameters P.
type managedResource[P any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		xpv2.ManagedResourceSpec `json:",inline"`

		ForProvider P `json:"forProvider"`
	} `json:"spec"`
	Status struct {
		xpv2.ManagedResourceStatus `json:",inline"`

		AtProvider struct {
			ID string `json:"id,omitempty"`
		} `json:"atProvider,omitzero"`
	} `json:"status,omitzero"`
}

func (m *managedResource[P]) DeepCopyObject() runtime.Object {
	return &managedResource[P]{TypeMeta: m.TypeMeta, ObjectMeta: *m.DeepCopy(), Spec: clone(m.Spec), Status: clone(m.Status)}
}

func (m *managedResource[P]) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return m.Status.GetCondition(t)
}

func (m *managedResource[P]) SetConditions(c ...xpv2.Condition) { m.Status.SetConditions(c...) }

func (m *managedResource[P]) GetManagementPolicies() xpv2.ManagementPolicies {
	return m.Spec.ManagementPolicies
}

func (m *managedResource[P]) SetManagementPolicies(p xpv2.ManagementPolicies) {
	m.Spec.ManagementPolicies = p
}

func (m *managedResource[P]) GetProviderConfigReference() *xpv2.ProviderConfigReference {
	return m.Spec.ProviderConfigReference
}

func (m *managedResource[P]) SetProviderConfigReference(r *xpv2.ProviderConfigReference) {
	m.Spec.ProviderConfigReference = r
}

func (m *managedResource[P]) GetWriteConnectionSecretToReference() *xpv2.LocalSecretReference {
	return m.Spec.WriteConnectionSecretToReference
}

func (m *managedResource[P]) SetWriteConnectionSecretToReference(r *xpv2.LocalSecretReference) {
	m.Spec.WriteConnectionSecretToReference = r
}

// A referenceField is a value, with the reference and the selector that can fill it in.
type referenceField struct {
	name     string
	value    *string
	ref      **xpv2.NamespacedReference
	selector *xpv2.NamespacedSelector
	to       reference.To
}

func kindWith[P any]() reference.To {
	return reference.To{Managed: &managedResource[P]{}, List: &managedList[P]{}}
}

// ResolveReferences does what a provider's generated resolvers do.
func (m *managedResource[P]) ResolveReferences(ctx context.Context, c client.Reader) error {
	parameters, refers := any(&m.Spec.ForProvider).(interface{ references() []referenceField })
	if !refers {
		return nil
	}
	for _, field := range parameters.references() {
		resolved, err := reference.NewAPINamespacedResolver(c, m).Resolve(ctx, reference.NamespacedResolutionRequest{
			CurrentValue: *field.value, Reference: *field.ref, Selector: field.selector,
			To: field.to, Extract: reference.ExternalName(), Namespace: m.GetNamespace(),
		})
		if err != nil {
			return fmt.Errorf("spec.forProvider.%s: %w", field.name, err)
		}
		*field.value, *field.ref = resolved.ResolvedValue, resolved.ResolvedReference
	}
	return nil
}

type list[T any] struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`

	Items []T `json:"items"`
}

func (l *list[T]) DeepCopyObject() runtime.Object { return clone(l) }

type managedList[P any] list[managedResource[P]]

func (l *managedList[P]) DeepCopyObject() runtime.Object { return clone(l) }

func (l *managedList[P]) GetItems() []resource.Managed {
	items := make([]resource.Managed, len(l.Items))
	for i := range l.Items {
		items[i] = &l.Items[i]
	}
	return items
}

// clone takes the place of generated deep copies, which generic types cannot have.
func clone[T any](original T) (copied T) {
	data, err := json.Marshal(original)
	if err == nil {
		err = json.Unmarshal(data, &copied)
	}
	if err != nil {
		panic(err)
	}
	return copied
}
