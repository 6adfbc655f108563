package plan

import "fmt"

// A Reason says why the order is, or is not, in force. A higher one matters more.
type Reason int

// The reasons.
const (
	// Ordered findings are for information.
	Ordered Reason = iota
	Pending
	Incomplete
	Replacing
	ReplacementBlocked
	Held
	Stuck
	ReportOnly
)

// String returns the reason as the condition gives it.
func (r Reason) String() string {
	return [...]string{"Ordered", "Pending", "Incomplete", "Replacing", "ReplacementBlocked", "Held", "Stuck", "ReportOnly"}[r]
}

// NeedsPerson reports whether waiting will not help.
func (r Reason) NeedsPerson() bool {
	return r == Incomplete || r == ReplacementBlocked || r == Held || r == Stuck
}

// A Finding is one thing to tell the composite's owner. Its message is the same
// from call to call: it gives times, never durations. What stands before its
// first colon says what it is about.
type Finding struct {
	Reason  Reason
	Message string
}

func (p *planner) say(reason Reason, format string, args ...any) {
	p.Findings = append(p.Findings, Finding{Reason: reason, Message: fmt.Sprintf(format, args...)})
}
