package main

import (
	"context"
	"fmt"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/deletion-order/function-deletion-order/internal/decide"
	"github.com/deletion-order/function-deletion-order/internal/lifecycle"
	"github.com/deletion-order/function-deletion-order/internal/limits"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/report"
	"github.com/deletion-order/function-deletion-order/internal/request"
	"github.com/deletion-order/function-deletion-order/internal/respond"
)

// Function makes Crossplane delete composed resources in a safe order.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log     logging.Logger
	now     func() time.Time
	observe func(*lifecycle.Plan)
	// defaults has the fields of an Input, for those that a step leaves out.
	defaults *structpb.Struct
}

// RunFunction never returns an error, or a response without our Usages: on any
// failure it returns a Fatal result, before which Crossplane deletes nothing.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	rsp := response.To(req, response.DefaultTTL)

	if err := limits.CheckRequest(req); err != nil {
		return f.fail(req, err), nil
	}
	input := request.Input(req)
	input.Defaults = f.defaults
	d, err := decide.On(ctx, input, request.Contents(req), f.now())
	if err != nil {
		return f.fail(req, err), nil
	}
	if err := limits.CheckUsages(len(d.Plan.Links)); err != nil {
		return f.fail(req, err), nil
	}
	respond.Write(rsp, d.Inventory, d.Plan)
	for key, digest := range map[string]string{names.InputDigest: d.Config.Digest, names.TextDigest: d.Config.TextDigest} {
		if digest != "" {
			response.SetContextKey(rsp, key, structpb.NewStringValue(digest))
		}
	}
	report.Write(rsp, d.Inventory, d.Plan)
	if err := limits.CheckResponse(rsp); err != nil {
		if len(d.Plan.Holds) > 0 {
			err = fmt.Errorf("%w, or release some of the held resources (%s) with the annotation %s=true", err, d.Plan.LargestHolds(), names.Skip)
		}
		return f.fail(req, err), nil
	}

	f.observe(d.Plan)
	f.log.Debug("Ordered deletion", "tag", req.GetMeta().GetTag(), "composite", d.Inventory.Composite.Ref.Display(),
		"edges", d.Plan.EdgeCount(), "usages", len(d.Plan.Links), "holds", len(d.Plan.Holds),
		"requirements", len(rsp.GetRequirements().GetResources())+len(rsp.GetRequirements().GetSchemas()), "results", report.Reasons(rsp))
	return rsp, nil
}

func (f *Function) fail(req *fnv1.RunFunctionRequest, err error) *fnv1.RunFunctionResponse {
	f.log.Debug("Cannot order deletion", "tag", req.GetMeta().GetTag(), "error", err)
	return report.Fatal(req, err)
}
