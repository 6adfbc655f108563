// Package report tells a composite's owner about its order: in one condition on
// every call, and in events when something changes.
package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/limits"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/plan"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// ConditionType is the type of our condition.
const ConditionType = names.Condition

const findingBytes = limits.MessageBytes * 3 / 4

// Write sets the condition, and adds a result for each change.
func Write(rsp *fnv1.RunFunctionResponse, v *view.View, p *plan.Plan) {
	findings := slices.Concat(summary(p), p.Findings)
	slices.SortStableFunc(findings, func(a, b plan.Finding) int { return int(b.Reason - a.Reason) })
	shown, message := fit(findings)

	condition := response.ConditionFalse
	if findings[0].Reason == plan.Ordered {
		condition = response.ConditionTrue
	}
	condition(rsp, ConditionType, findings[0].Reason.String()).WithMessage(message).TargetCompositeAndClaim()

	for _, e := range p.Events {
		result(rsp, e)
	}
	// The observed condition is our only record of what has been said.
	said := v.Composite.Observed.Condition(ConditionType).Message
	for _, f := range shown {
		if subject, _, _ := strings.Cut(f.Message, ":"); f.Reason.NeedsPerson() && !strings.Contains(said, subject) {
			result(rsp, plan.Event{Warning: true, Reason: f.Reason.String(), Message: f.Message})
			return
		}
	}
}

// Fatal returns a response that stops the pipeline, which leaves every existing
// Usage as it is.
func Fatal(req *fnv1.RunFunctionRequest, err error) *fnv1.RunFunctionResponse {
	rsp := response.To(req, response.DefaultTTL)
	message := text.Truncate(err.Error(), limits.MessageBytes)
	response.ConditionFalse(rsp, ConditionType, names.ReasonFailed).WithMessage(message).TargetCompositeAndClaim()
	response.Fatal(rsp, errors.New(message))
	// Crossplane would drop a response that is too large, and the message with it.
	if limits.CheckResponse(rsp) != nil {
		rsp.Desired, rsp.Context = nil, nil
	}
	return rsp
}

func summary(p *plan.Plan) []plan.Finding {
	if p.Mode == v1beta1.ModeReport {
		message := fmt.Sprintf("Edges found: %d. None is enforced in Report mode; set the mode to Enforce for that.", len(p.Edges))
		return []plan.Finding{{Reason: plan.ReportOnly, Message: message}}
	}
	if slices.ContainsFunc(p.Findings, func(f plan.Finding) bool { return f.Reason != plan.Ordered }) {
		return nil
	}
	if len(p.Edges) == 0 {
		return []plan.Finding{{Message: "No resource uses another."}}
	}
	return []plan.Finding{{Message: fmt.Sprintf("Edges found: %d. All are in force.", len(p.Edges))}}
}

// fit joins as many findings as one message has room for.
func fit(findings []plan.Finding) (shown []plan.Finding, message string) {
	const roomForCount = 32
	var parts []string
	size := roomForCount
	for i, f := range findings {
		f.Message = text.Truncate(f.Message, findingBytes)
		if size += len(f.Message) + 1; size > limits.MessageBytes {
			parts = append(parts, fmt.Sprintf("And %d more.", len(findings)-i))
			break
		}
		shown, parts = append(shown, f), append(parts, f.Message)
	}
	return shown, strings.Join(parts, " ")
}

func result(rsp *fnv1.RunFunctionResponse, e plan.Event) {
	message := text.Truncate(e.Message, limits.MessageBytes)
	if e.Warning {
		response.Warning(rsp, errors.New(message)).WithReason(e.Reason).TargetCompositeAndClaim()
		return
	}
	response.Normal(rsp, message).WithReason(e.Reason).TargetCompositeAndClaim()
}

// Reasons returns the reasons of a response's results, for the log.
func Reasons(rsp *fnv1.RunFunctionResponse) string {
	var reasons []string
	for _, r := range rsp.GetResults() {
		reasons = append(reasons, r.GetReason())
	}
	return strings.Join(reasons, ",")
}
