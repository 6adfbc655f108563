package model

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// ErrNotServed is a pass that failed on a kind that the API server does not know.
var ErrNotServed = errors.New("no matches for kind")

// Request returns what Crossplane would send now.
func (c *Cluster) Request() *fnv1.RunFunctionRequest {
	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Tag: "tag", Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES}},
		Input:    c.Input,
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: c.liveComposite().Struct()}, Resources: map[string]*fnv1.Resource{}},
		Desired:  &fnv1.State{Resources: map[string]*fnv1.Resource{}},
	}
	if !c.NoSchemas {
		req.Meta.Capabilities = append(req.Meta.Capabilities, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS)
	}
	for _, ref := range c.refs {
		if o := c.objects[ref.ID]; o != nil && c.mayControl(o) {
			req.Observed.Resources[o.Key] = &fnv1.Resource{Resource: o.live().Struct()}
		}
	}
	for key, body := range c.Pipeline {
		req.Desired.Resources[key] = &fnv1.Resource{Resource: proto.CloneOf(body)}
		if object.From(req.GetObserved().GetResources()[key].GetResource()).Ready() {
			req.Desired.Resources[key].Ready = fnv1.Ready_READY_TRUE
		}
	}
	return req
}

func (c *Cluster) mayControl(o *Object) bool { return o.Owner == "" || o.Owner == c.uid }

func (c *Cluster) liveComposite() object.Object {
	xr := object.New(composite)
	xr.SetText(c.uid, "metadata", "uid")
	xr.SetText(c.createdAt.Format(time.RFC3339), "metadata", "creationTimestamp")
	xr.SetText(composite.Name, "metadata", "labels", names.CompositeLabel)
	if slices.ContainsFunc(c.usagesOf(composite.ID), func(u *Object) bool { return u.Accepted }) {
		xr.SetText("true", "metadata", "labels", names.InUseLabel)
	}
	for name, value := range c.Annotations {
		xr.Annotate(name, value)
	}

	refs := make([]any, len(c.refs))
	for i, ref := range c.refs {
		refs[i] = map[string]any{"apiVersion": ref.APIVersion(), "kind": ref.Kind, "name": ref.Name}
	}
	xr.SetText("stack", "spec", "crossplane", "compositionRef", "name")
	xr.Get("spec", "crossplane").Object().Struct().Fields["resourceRefs"] = list(refs...)

	conditions := []any{condition("Ready", c.Ready, "", c.Now)}
	if last := c.Condition(); last != nil {
		ours := condition(last.GetType(), last.GetStatus() == fnv1.Status_STATUS_CONDITION_TRUE, last.GetMessage(), c.Now)
		ours["reason"] = last.GetReason()
		conditions = append(conditions, ours)
	}
	setConditions(xr, conditions...)
	return xr
}

// Compose is one reconcile of the composite.
func (c *Cluster) Compose() error {
	if i := slices.IndexFunc(c.refs, func(ref object.Ref) bool { return c.Unserved[ref.Kind] }); i >= 0 {
		return fmt.Errorf("cannot observe: %w %s", ErrNotServed, c.refs[i].Kind)
	}
	req := c.Request()
	state, err := c.runPipeline(req)
	if err != nil {
		return err
	}

	observed, desired := req.GetObserved().GetResources(), state.GetResources()
	for _, key := range slices.Sorted(maps.Keys(observed)) {
		if o := c.objects[object.From(observed[key].GetResource()).Ref().ID]; desired[key] == nil && o.Owner == c.uid {
			if o.Collected = true; !c.Delete(o) {
				return fmt.Errorf("%w of %s", ErrStalled, key)
			}
		}
	}

	c.refs, c.Ready = nil, state.GetComposite().GetReady() != fnv1.Ready_READY_FALSE
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		// Crossplane stops at such an error, but its order is random: all else may have been applied.
		err = errors.Join(err, c.apply(key, object.From(desired[key].GetResource()), object.From(observed[key].GetResource()).Ref().Name))
		c.Ready = c.Ready && desired[key].GetReady() == fnv1.Ready_READY_TRUE
	}
	return err
}

func (c *Cluster) runPipeline(req *fnv1.RunFunctionRequest) (*fnv1.State, error) {
	if c.Run == nil {
		return req.GetDesired(), nil
	}
	rsp, err := c.call(req)
	if err == nil && c.SecondInput != nil && fatalError(rsp) == nil {
		rsp, err = c.call(&fnv1.RunFunctionRequest{
			Meta: req.GetMeta(), Observed: req.GetObserved(), Desired: rsp.GetDesired(), Context: rsp.GetContext(), Input: c.SecondInput,
		})
	}
	if err != nil {
		return nil, err
	}

	if rsp.GetConditions()[0].GetMessage() != c.Condition().GetMessage() {
		c.writes++
	}
	c.Response = rsp
	if err := fatalError(rsp); err != nil {
		return nil, err
	}
	for _, result := range rsp.GetResults() {
		c.Events = append(c.Events, result.GetReason())
	}
	c.required = rsp.GetRequirements()
	return rsp.GetDesired(), nil
}

func fatalError(rsp *fnv1.RunFunctionResponse) error {
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return errors.New(result.GetMessage())
		}
	}
	return nil
}

// GeneratedName returns the name that a resource of the first composite gets if it states none.
func GeneratedName(key string) string { return "xr-" + text.Hash(key) }

func (c *Cluster) generatedName(key string) string {
	if c.uid == firstUID {
		return GeneratedName(key)
	}
	return GeneratedName(c.uid + key)
}

func (c *Cluster) apply(key string, body object.Object, observedName string) error {
	body.SetText(cmp.Or(observedName, body.Ref().Name, c.generatedName(key)), "metadata", "name")
	body.SetText(Namespace, "metadata", "namespace")
	body.Annotate(names.ResourceName, key)

	ref := body.Ref()
	if c.refs = append(c.refs, ref); c.Unserved[ref.Kind] {
		return fmt.Errorf("cannot apply: %w %s", ErrNotServed, ref.Kind)
	}
	o := c.objects[ref.ID]
	if o == nil {
		o = c.create(ref.ID)
	}
	// An invalid apply is only an event. A second controller is invalid too.
	if o.Rejects || !c.mayControl(o) || o.refusesFinalizers(body) {
		return nil
	}

	if !proto.Equal(o.Applied.Struct(), body.Struct()) || o.Owner != c.uid || o.lostManagers {
		o.appliedAt = c.Now
		c.writes++
	}
	if !proto.Equal(o.Applied.Struct().GetFields()["spec"], body.Struct().GetFields()["spec"]) {
		o.generation++
	}
	// Applying another value takes a field over. Applying the same one only shares it.
	maps.DeleteFunc(o.Annotations, func(name, value string) bool {
		applied := body.Get("metadata", "annotations", name)
		return applied.Exists() && applied.Text() != value
	})
	o.Key, o.Applied, o.Owner, o.Collected, o.lostManagers = key, body, c.uid, false, false
	if o.IsUsage() {
		c.appliedUsage(o)
	}
	return nil
}

// refusesFinalizers reports whether an apply would add a finalizer to a terminating object.
func (o *Object) refusesFinalizers(body object.Object) bool {
	return o.Terminating() && slices.ContainsFunc(body.Finalizers(), func(name string) bool { return !slices.Contains(o.live().Finalizers(), name) })
}
