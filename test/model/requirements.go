package model

import (
	"context"
	"errors"
	"fmt"
	"maps"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/deletion-order/function-deletion-order/internal/object"
)

const maxCalls = 6

// call calls the function until its requirements stop changing.
func (c *Cluster) call(req *fnv1.RunFunctionRequest, lastTime *fnv1.Requirements) (*fnv1.RunFunctionResponse, error) {
	seeded := map[string]*fnv1.Resources{}
	for name, selector := range lastTime.GetResources() {
		if answer, err := c.fetch(selector); err == nil && c.offersSchemas() {
			seeded[name] = answer
		}
	}
	req.RequiredResources = seeded

	var asked *fnv1.Requirements
	for range maxCalls {
		rsp, err := c.Run(context.Background(), req)
		if err != nil || fatalError(rsp) != nil || proto.Equal(rsp.GetRequirements(), asked) {
			return rsp, err
		}
		asked, req.Context = rsp.GetRequirements(), rsp.GetContext()
		if err := c.answer(req, asked, maps.Clone(seeded)); err != nil {
			return nil, err
		}
	}
	return nil, errors.New("the requirements did not settle")
}

//nolint:staticcheck // Crossplane v1 has only the deprecated fields.
func (c *Cluster) answer(req *fnv1.RunFunctionRequest, asked *fnv1.Requirements, answers map[string]*fnv1.Resources) (err error) {
	selectors := asked.GetResources()
	if c.Scope == V1 {
		selectors, req.ExtraResources = asked.GetExtraResources(), answers
	} else {
		req.RequiredResources, req.RequiredSchemas = answers, c.schemas(asked)
	}
	for name, selector := range selectors {
		if answers[name], err = c.fetch(selector); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cluster) fetch(s *fnv1.ResourceSelector) (*fnv1.Resources, error) {
	if c.Unserved[s.GetKind()] {
		return nil, fmt.Errorf("cannot fetch a required resource: %w %s", ErrNotServed, s.GetKind())
	}
	want := object.NewRef(s.GetApiVersion(), s.GetKind(), s.GetNamespace(), s.GetMatchName())
	answer := &fnv1.Resources{}
	if want.Name != "" {
		clusterScoped := object.ID{GroupKind: want.GroupKind, Name: want.Name}
		for _, o := range []*Object{c.objects[want.ID], c.objects[clusterScoped]} {
			if o != nil {
				answer.Items = []*fnv1.Resource{{Resource: o.live().Struct()}}
			}
		}
		return answer, nil
	}

	for _, o := range c.Objects() {
		if ref := o.Applied.Ref(); ref.GroupKind != want.GroupKind || want.Namespace != "" && ref.Namespace != want.Namespace {
			continue
		}
		if live := o.live(); hasLabels(live, s.GetMatchLabels().GetLabels()) {
			answer.Items = append(answer.Items, &fnv1.Resource{Resource: live.Struct()})
		}
	}
	return answer, nil
}

func hasLabels(o object.Object, labels map[string]string) bool {
	for name, value := range labels {
		if o.Labels().Get(name).Text() != value {
			return false
		}
	}
	return true
}

// schemas answers for each kind, and for one that is not served, with nothing.
func (c *Cluster) schemas(asked *fnv1.Requirements) map[string]*fnv1.Schema {
	schemas := map[string]*fnv1.Schema{}
	for name, selector := range asked.GetSchemas() {
		if schemas[name] = (&fnv1.Schema{}); !c.Unserved[selector.GetKind()] {
			schemas[name].OpenapiV3 = &structpb.Struct{Fields: map[string]*structpb.Value{"type": structpb.NewStringValue("object")}}
		}
	}
	return schemas
}
