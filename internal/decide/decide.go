// Package decide is the path from a request to a plan, which the function and
// the command line share.
package decide

import (
	"context"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/config"
	"github.com/deletion-order/function-deletion-order/internal/infer"
	"github.com/deletion-order/function-deletion-order/internal/limits"
	"github.com/deletion-order/function-deletion-order/internal/order"
	"github.com/deletion-order/function-deletion-order/internal/plan"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// A Decision is a plan, with what it was made from.
type Decision struct {
	Config *config.Config
	View   *view.View
	Found  *infer.Findings
	Order  *order.Order
	Plan   *plan.Plan
}

// On decides on a request. It changes nothing.
func On(ctx context.Context, req *fnv1.RunFunctionRequest, now time.Time, opts ...view.Option) (*Decision, error) {
	if err := limits.CheckRequest(req); err != nil {
		return nil, err
	}
	cfg, err := config.Read(ctx, req)
	if err != nil {
		return nil, err
	}
	v, err := view.Read(req, opts...)
	if err != nil {
		return nil, err
	}
	v.ReportOnly = cfg.Mode == v1beta1.ModeReport
	found := infer.Find(v, cfg)
	o, err := order.Resolve(v, cfg, found)
	if err != nil {
		return nil, err
	}
	return &Decision{Config: cfg, View: v, Found: found, Order: o, Plan: plan.Make(v, cfg, found, o, now)}, nil
}
