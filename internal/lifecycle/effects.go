package lifecycle

import (
	"fmt"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// Effects are what any phase may add to, and none reads.
type Effects struct {
	Findings []finding.Finding
	// Omitted must not be desired, whether or not earlier steps ask for it.
	Omitted []*inventory.Resource
	// Lookups, Schemas and Searches are required of Crossplane. A search is for
	// all of a kind that has the composite's label.
	Lookups, Schemas, Searches []object.Ref
	// Served are lookups whose kind needs no test.
	Served []object.Ref
	// CallAgainIn is zero unless something is due that no event may announce.
	CallAgainIn time.Duration

	now time.Time
}

// Now returns the time that the plan was made for.
func (e *Effects) Now() time.Time { return e.now }

func (e *Effects) tell(f finding.Finding) { e.Findings = append(e.Findings, f) }

func (e *Effects) say(reason finding.Reason, format string, args ...any) {
	e.tell(finding.New(reason, format, args...))
}

func (e *Effects) event(kind finding.Kind, format string, args ...any) {
	e.tell(finding.Finding{Kind: kind, Message: fmt.Sprintf(format, args...)})
}

// callAgainBy asks for another call no later than a deadline.
func (e *Effects) callAgainBy(deadline time.Time) {
	wait := max(deadline.Sub(e.now).Round(time.Second), time.Second)
	if e.CallAgainIn == 0 || wait < e.CallAgainIn {
		e.CallAgainIn = wait
	}
}

// poll asks for another call soon, while a step of our own is under way. A watch
// event usually comes first, but Crossplane drops those when its circuit breaker
// is open, and older versions do not watch required resources.
func (e *Effects) poll() { e.callAgainBy(e.now.Add(5 * time.Second)) }

func list(resources []*inventory.Resource) string { return text.List(inventory.Names(resources)) }
