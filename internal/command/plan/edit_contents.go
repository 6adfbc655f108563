package plan

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/usage"
)

// generatedSuffix is what Crossplane v2 or v1 puts after a generateName.
var generatedSuffix = regexp.MustCompile(`^(?:[0-9a-f]{12}|[0-9a-z]{5})$`)

// editedContents returns what the function sees once an edit has reached the
// resources that stay, and before anything has been deleted.
func editedContents(ctx context.Context, before, after inventory.Contents, opts Options) (inventory.Contents, error) {
	before, after = withComposite(before, after.Composite), withComposite(after, before.Composite)
	c := inventory.Contents{Composite: compositeOf(before, after), Desired: map[string]object.Object{}, Observed: map[string]object.Object{}, V2: true}
	name := c.Composite.Ref().Name
	for key, o := range before.Observed {
		if isWritten(o) || name != "" && isForeign(o, name) {
			continue
		}
		key = keyOf(o, key, name != "")
		c.Observed[key], c.Loose = o, c.Loose || o.Annotation(names.ResourceName) == ""
		o.SetText(cmp.Or(o.Ref().Name, "unnamed-"+text.Hash(key)), "metadata", "name")
		c.Desired[key] = o.Applied()
	}
	// To go on would be to say that nothing is deleted.
	if name != "" && len(c.Observed) == 0 && len(before.Observed) > 0 {
		return c, fmt.Errorf("none of the resources in --from belongs to %s: give both sides the same composite", c.Composite.Ref().Display())
	}
	if err := addUsages(ctx, c, opts); err != nil {
		return c, err
	}

	c.Desired = map[string]object.Object{}
	for key, o := range after.Desired {
		// A render that ran our step has what that holds, too.
		if !isWritten(o) && o.Annotation(names.Held) == "" {
			c.Desired[key] = withoutGeneratedName(o)
		}
	}
	inv, err := inventory.New(c)
	if err != nil {
		return c, err
	}
	for _, r := range inv.Resources {
		if r.Wanted() && r.Exists() {
			c.Observed[r.Key] = afterApply(r.Observed, r.Desired)
		}
	}
	return c, nil
}

// withComposite finds the other side's composite among some resources. A side cannot
// tell its own if that composes nothing, or is one of several.
func withComposite(c inventory.Contents, composite object.Object) inventory.Contents {
	if c.Composite.Exists() || !composite.Exists() {
		return c
	}
	for key, o := range c.Observed {
		if o.Ref().ID == composite.Ref().ID {
			c.Composite = o
			delete(c.Observed, key)
			delete(c.Desired, key)
		}
	}
	return c
}

// isForeign reports whether an object in a dump is another composite's, or none's.
func isForeign(o object.Object, composite string) bool {
	if owner := o.Controller().Get("name").Text(); owner != "" {
		return owner != composite
	}
	return o.Annotation(names.ResourceName) == ""
}

// keyOf undoes the longer key that a namesake in another composite has called for.
func keyOf(o object.Object, key string, isOneComposite bool) string {
	if own := o.Annotation(names.ResourceName); own != "" && isOneComposite {
		return own
	}
	return key
}

// compositeOf prefers the edited composite, but render prints its spec only on request.
func compositeOf(before, after inventory.Contents) object.Object {
	for field := range after.Composite.Get("spec").Fields() {
		if field != "crossplane" && field != "resourceRefs" {
			return after.Composite
		}
	}
	return cmp.Or(before.Composite, after.Composite)
}

// addUsages observes those that the function keeps in steady state, which a render or a dump may lack.
func addUsages(ctx context.Context, c inventory.Contents, opts Options) error {
	d, err := decideOn(ctx, c, opts)
	if err != nil {
		return err
	}
	for _, barrier := range d.Plan.Barriers {
		c.Observed[barrier.Key] = usage.Barrier(barrier)
	}
	for _, l := range d.Plan.Links {
		key, u := usage.Key(l, d.Plan.UsageGroup), usage.New(l, d.Plan.UsageGroup)
		u.SetText(key, "metadata", "name")
		c.Observed[key] = u
	}
	return nil
}

// withoutGeneratedName undoes render, which names what the pipeline has left unnamed.
func withoutGeneratedName(o object.Object) object.Object {
	name, prefix := o.Ref().Name, o.Get("metadata", "generateName").Text()
	if suffix, ok := strings.CutPrefix(name, prefix); !ok || prefix == "" || !generatedSuffix.MatchString(suffix) {
		return o
	}
	if o.Annotation(names.ExternalName) == name {
		o.Unannotate(names.ExternalName)
	}
	delete(o.Get("metadata").Object().Struct().GetFields(), "name")
	return o
}

// afterApply returns a live object with its new spec, and with what its provider has filled in.
func afterApply(live, desired object.Object) object.Object {
	out := object.From(proto.CloneOf(live.Struct()))
	delete(out.Get("metadata").Object().Struct().GetFields(), "managedFields")
	if !desired.Get("spec").IsMap() {
		return out
	}
	applied := live
	if live.KnowsApplied() {
		applied = live.Applied()
	}
	spec := object.From(proto.CloneOf(desired.Get("spec").Object().Struct()))
	keepFilledIn(spec, live.Get("spec").Object(), applied.Get("spec").Object())
	out.Struct().Fields["spec"] = structpb.NewStructValue(spec.Struct())
	return out
}

func keepFilledIn(spec, live, applied object.Object) {
	filledIn := map[string]*structpb.Value{}
	for field, value := range live.Fields() {
		stem := strings.TrimSuffix(strings.TrimSuffix(field, "s"), "Ref")
		ref, selector := cmp.Or(spec.Get(stem+"Ref"), spec.Get(stem+"Refs")), spec.Get(stem+"Selector")
		resolvesAgain := ref.Get("policy", "resolve").Text() == "Always" || selector.Get("policy", "resolve").Text() == "Always"
		switch {
		case spec.Get(field).IsMap():
			keepFilledIn(spec.Get(field).Object(), value.Object(), applied.Get(field).Object())
		case spec.Get(field).Exists() || resolvesAgain:
		case ref.Exists() || selector.Exists() || !applied.Get(field).Exists():
			filledIn[field] = live.Struct().GetFields()[field]
		}
	}
	if len(filledIn) > 0 {
		maps.Copy(filledIn, spec.Struct().GetFields())
		spec.Struct().Fields = filledIn
	}
}
