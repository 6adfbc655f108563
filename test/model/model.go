// Package model is a fast in-process model of Crossplane's loop: compose,
// collect, apply, the Usage controller and its webhook, slow deletes and replay.
// Its controllers run only when told to, so a test picks the interleaving.
package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// Namespace is where the composite and its resources live.
const Namespace = "team"

const (
	compositeUID   = "xr-uid"
	maxCalls       = 6
	roundsToSettle = 200
)

var composite = object.NewRef("example.org/v1", "Stack", Namespace, "xr")

// ErrStalled is a pass in which Crossplane's own delete was refused.
var ErrStalled = errors.New("the composite stalled on a refused delete")

// A RunFunc is the function under test.
type RunFunc func(context.Context, *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error)

// A Cluster has one composite.
type Cluster struct {
	Run RunFunc
	// Pipeline is what earlier steps ask for, and Input is our step's.
	Pipeline map[string]*structpb.Struct
	Input    *structpb.Struct
	Now      time.Time
	// OnDelete is called when a delete of anything but a Usage is accepted.
	OnDelete func(*Object)

	// Response is the last one. Ready and Events are the composite's.
	Response *fnv1.RunFunctionResponse
	Ready    bool
	Events   []string

	objects map[object.ID]*Object
	refs    []object.ID
	replays []object.ID
	created int

	writes int
}

// New returns a cluster whose composite has nothing yet.
func New(run RunFunc) *Cluster {
	return &Cluster{
		Run: run, Pipeline: map[string]*structpb.Struct{}, OnDelete: func(*Object) {},
		Now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), objects: map[object.ID]*Object{},
	}
}

// Objects returns all that exists, oldest first.
func (c *Cluster) Objects() []*Object {
	return slices.SortedFunc(maps.Values(c.objects), func(a, b *Object) int { return a.Serial - b.Serial })
}

// Get returns the object that exists under a key, or nil.
func (c *Cluster) Get(key string) *Object {
	for _, o := range c.objects {
		if o.Key == key {
			return o
		}
	}
	return nil
}

// Condition returns the last condition that the function set.
func (c *Cluster) Condition() *fnv1.Condition {
	if conditions := c.Response.GetConditions(); len(conditions) > 0 {
		return conditions[0]
	}
	return nil
}

// Request returns what Crossplane would send now.
func (c *Cluster) Request() *fnv1.RunFunctionRequest {
	xr := object.New(composite)
	if slices.ContainsFunc(c.usagesOf(composite.ID), func(u *Object) bool { return u.Accepted }) {
		xr.SetText("true", "metadata", "labels", names.InUseLabel)
	}
	xr.SetText(compositeUID, "metadata", "uid")
	setConditions(xr, condition("Ready", c.Ready, "", c.Now), condition("DeletionOrdered", false, c.Condition().GetMessage(), c.Now))

	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Tag: "tag", Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES}},
		Input:    c.Input,
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: xr.Struct()}, Resources: map[string]*fnv1.Resource{}},
		Desired:  &fnv1.State{Resources: map[string]*fnv1.Resource{}},
	}
	for _, id := range c.refs {
		if o := c.objects[id]; o != nil {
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

// Compose is one reconcile of the composite.
func (c *Cluster) Compose() error {
	req := c.Request()
	rsp, err := c.call(req)
	if err != nil {
		return err
	}
	if rsp.GetConditions()[0].GetMessage() != c.Condition().GetMessage() {
		c.writes++
	}
	c.Response = rsp
	for _, result := range rsp.GetResults() {
		if result.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
			return errors.New(result.GetMessage())
		}
		c.Events = append(c.Events, result.GetReason())
	}

	observed, desired := req.GetObserved().GetResources(), rsp.GetDesired().GetResources()
	for _, key := range slices.Sorted(maps.Keys(observed)) {
		if o := c.objects[object.From(observed[key].GetResource()).Ref().ID]; desired[key] == nil && o != nil {
			if o.Collected = true; !c.Delete(o) {
				return fmt.Errorf("%w of %s", ErrStalled, key)
			}
		}
	}

	c.refs, c.Ready = nil, rsp.GetDesired().GetComposite().GetReady() != fnv1.Ready_READY_FALSE
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		c.apply(key, object.From(desired[key].GetResource()), object.From(observed[key].GetResource()).Ref().Name)
		c.Ready = c.Ready && desired[key].GetReady() == fnv1.Ready_READY_TRUE
	}
	return nil
}

// call calls the function until its requirements stop changing.
func (c *Cluster) call(req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	var asked *fnv1.Requirements
	for range maxCalls {
		rsp, err := c.Run(context.Background(), proto.CloneOf(req))
		if err != nil || proto.Equal(rsp.GetRequirements(), asked) {
			return rsp, err
		}
		asked, req.RequiredResources = rsp.GetRequirements(), map[string]*fnv1.Resources{}
		for name, s := range asked.GetResources() {
			req.RequiredResources[name] = &fnv1.Resources{}
			if o := c.objects[object.NewRef(s.GetApiVersion(), s.GetKind(), s.GetNamespace(), s.GetMatchName()).ID]; o != nil {
				req.RequiredResources[name].Items = []*fnv1.Resource{{Resource: o.live().Struct()}}
			}
		}
	}
	return nil, errors.New("the requirements did not settle")
}

// GeneratedName returns the name that a resource gets if it states none.
func GeneratedName(key string) string { return "xr-" + text.Hash(key) }

func (c *Cluster) apply(key string, body object.Object, observedName string) {
	body.SetText(cmp.Or(observedName, body.Ref().Name, GeneratedName(key)), "metadata", "name")
	body.SetText(Namespace, "metadata", "namespace")
	body.Annotate(names.ResourceName, key)

	id := body.Ref().ID
	o := c.objects[id]
	if o == nil {
		c.created++
		o = &Object{Serial: c.created, Annotations: map[string]string{}}
		c.objects[id] = o
	}
	if !proto.Equal(o.Applied.Struct(), body.Struct()) {
		c.writes++
	}
	// Applying a field takes it over from whoever set it.
	if body.Annotation(names.DeletionAttempt) != "" {
		delete(o.Annotations, names.DeletionAttempt)
	}
	o.Key, o.Applied, o.Collected = key, body, false
	c.refs = append(c.refs, id)
}

// Round runs every controller once.
func (c *Cluster) Round() error {
	err := c.Compose()
	c.ReconcileUsages()
	c.RunProvider()
	c.Replay()
	return err
}

// Settle runs rounds until one changes nothing.
func (c *Cluster) Settle() error {
	for range roundsToSettle {
		before := c.writes
		if err := c.Round(); err != nil || c.writes == before {
			return err
		}
	}
	return fmt.Errorf("the composite did not settle: %s", c.Condition().GetMessage())
}

// TearDown deletes the composite in the background, and returns what is left.
func (c *Cluster) TearDown() []*Object {
	for before := -1; before != c.writes; {
		before = c.writes
		for _, o := range c.Objects() {
			// A Usage is owned by its user too, so it is collected only after that.
			if !o.IsUsage() || !o.Accepted || c.objects[o.End("by")] == nil {
				c.Delete(o)
			}
		}
		c.ReconcileUsages()
		c.RunProvider()
		c.Replay()
	}
	return c.Objects()
}

// Writes counts the changes to the cluster so far.
func (c *Cluster) Writes() int { return c.writes }
