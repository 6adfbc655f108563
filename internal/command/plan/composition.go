package plan

import (
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/manifest"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

const program = "function-deletion-order"

func isComposition(m manifest.Manifest) bool {
	ref := m.Ref()
	return ref.Group == "apiextensions.crossplane.io" && (ref.Kind == "Composition" || ref.Kind == "CompositionRevision")
}

func isUnrendered(m manifest.Manifest) bool { return isComposition(m) && !isComposed(m) }

// InputIn returns the function's input from a file that has an Input, or a Composition with our step.
func InputIn(file string, documents []manifest.Manifest) (object.Object, error) {
	switch compositions := slice.Filter(documents, isComposition); {
	case len(compositions) == 1:
		return stepInput(compositions[0])
	case len(documents) != 1:
		return object.Object{}, fmt.Errorf("%s: want one Input or one Composition, found %d documents", file, len(documents))
	}
	return documents[0].Object, nil
}

func stepInput(composition manifest.Manifest) (object.Object, error) {
	steps := ourSteps(composition)
	if len(steps) == 0 {
		return object.Object{}, fmt.Errorf("%s: no step of the Composition calls %s or has an input of %s", composition.Place(), program, v1beta1.APIVersion)
	}
	inputs := slice.Filter(slice.Map(steps, func(step object.Value) object.Object { return step.Get("input").Object() }), object.Object.Exists)
	if len(inputs) == 0 {
		return object.Object{}, nil
	}
	if slices.ContainsFunc(inputs, func(other object.Object) bool { return !proto.Equal(other.Struct(), inputs[0].Struct()) }) {
		return object.Object{}, fmt.Errorf("%s: several steps call %s, with different inputs: merge them into the last", composition.Place(), program)
	}
	return inputs[0], nil
}

// ourSteps goes by the input too, since a Function may be installed under any name.
func ourSteps(composition manifest.Manifest) []object.Value {
	return slice.Filter(slices.Collect(composition.Get("spec", "pipeline").Each()), func(step object.Value) bool {
		return step.Get("input", "apiVersion").Text() == v1beta1.APIVersion || strings.HasSuffix(step.Get("functionRef", "name").Text(), program)
	})
}

// dropTemplates leaves a Composition only its own references. Those in its
// templates are made by what it composes, and resolve in another place.
func dropTemplates(composition manifest.Manifest) {
	spec := composition.Get("spec").Object().Struct().GetFields()
	delete(spec, "resources")
	delete(spec, "patchSets")
	for step := range composition.Get("spec", "pipeline").Each() {
		delete(step.Object().Struct().GetFields(), "input")
	}
}

// compositionNotes says how to see the order of what Compositions compose.
func compositionNotes(manifests []manifest.Manifest) []Note {
	compositions := slice.Filter(manifests, isUnrendered)
	if len(compositions) == 0 {
		return nil
	}

	file := compositions[0].File
	if file == manifest.Stdin {
		file = "composition.yaml"
	}
	plan := []string{program, "plan", "-"}
	if len(ourSteps(compositions[0])) > 0 {
		plan = []string{program, "plan", "--input", file, "-"}
	}
	// A repository of bare managed resources may keep Compositions too, and its own order is whole.
	isIncidental := !slices.ContainsFunc(compositions, func(m manifest.Manifest) bool { return !m.InDirectory }) &&
		slices.ContainsFunc(manifests, manifest.Manifest.IsManaged)
	return []Note{{Kind: noteUnrendered, Advisory: isIncidental, Message: fmt.Sprintf(
		"A Composition must be rendered first, so nothing is known of the resources of %s. With a composite and its Functions, run: %s | %s",
		text.List(slice.Map(compositions, func(m manifest.Manifest) string { return m.Ref().Display() })),
		text.Command("crossplane", "render", "xr.yaml", file, "functions.yaml"), text.Command(plan...))}}
}
