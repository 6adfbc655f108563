package standin

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// referenceKinds gives the kind that each field refers to.
var referenceKinds = map[string]string{"owner": "Role", "role": "Role", "database": "Database", "widget": "Widget"}

// resolveReferences binds each selector once, to its first match, and fills in
// the value of each reference.
func (r *reconciler) resolveReferences(ctx context.Context, o *unstructured.Unstructured) error {
	for field, kind := range referenceKinds {
		name := text(o, "spec", "forProvider", field+"Ref", "name")
		if _, selects, _ := unstructured.NestedMap(o.Object, "spec", "forProvider", field+"Selector"); selects && name == "" {
			var err error
			if name, err = r.firstMatch(ctx, o, field, kind); err != nil {
				return err
			}
			_ = unstructured.SetNestedField(o.Object, name, "spec", "forProvider", field+"Ref", "name")
		}
		if name != "" {
			_ = unstructured.SetNestedField(o.Object, name, "spec", "forProvider", field)
		}
	}
	return nil
}

func (r *reconciler) firstMatch(ctx context.Context, o *unstructured.Unstructured, field, kind string) (string, error) {
	labels, _, _ := unstructured.NestedStringMap(o.Object, "spec", "forProvider", field+"Selector", "matchLabels")
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(r.gvk.GroupVersion().WithKind(kind + "List"))
	if err := r.client.List(ctx, list, client.InNamespace(o.GetNamespace()), client.MatchingLabels(labels)); err != nil {
		return "", err
	}
	for _, item := range list.Items {
		if owner := metav1.GetControllerOf(o); item.GetUID() != o.GetUID() && owner != nil && metav1.IsControlledBy(&item, &metav1.ObjectMeta{UID: owner.UID}) {
			return item.GetName(), nil
		}
	}
	return "", fmt.Errorf("no %s matches %sSelector", kind, field)
}
