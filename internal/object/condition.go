package object

import "time"

// A Condition is one entry of status.conditions.
type Condition struct {
	Status  string
	Reason  string
	Message string
	Since   time.Time
	// Generation is zero when the controller does not report one.
	Generation int64
}

// True reports whether the condition holds.
func (c Condition) True() bool { return c.Status == "True" }

// False reports whether the condition is known not to hold.
func (c Condition) False() bool { return c.Status == "False" }

// Condition returns the condition of a type, or the zero Condition.
func (o Object) Condition(conditionType string) Condition {
	for _, c := range o.Get("status", "conditions").Items() {
		if c.Get("type").Text() != conditionType {
			continue
		}
		return Condition{
			Status:     c.Get("status").Text(),
			Reason:     c.Get("reason").Text(),
			Message:    c.Get("message").Text(),
			Since:      c.Get("lastTransitionTime").Time(),
			Generation: c.Get("observedGeneration").Int(),
		}
	}
	return Condition{}
}

// Failure returns the condition in which a provider reports an error, if any.
// Upjet providers report the errors of slow calls in a condition of their own.
func (o Object) Failure() Condition {
	for _, conditionType := range []string{"Synced", "LastAsyncOperation"} {
		if c := o.Condition(conditionType); c.False() && c.Message != "" {
			return c
		}
	}
	return Condition{}
}

// Ready reports whether the object can be used. An object of a kind that has
// no notion of readiness, such as a Secret, is ready once it exists.
func (o Object) Ready() bool {
	if !o.Exists() || o.Terminating() {
		return false
	}
	if c := o.Condition("Ready"); c.Status != "" || o.IsManaged() || o.IsComposite() {
		return c.True()
	}

	switch o.Ref().GroupKind {
	case GroupKind{"apps", "Deployment"}:
		return o.Condition("Available").True()
	case GroupKind{"apps", "StatefulSet"}:
		return o.Get("status", "readyReplicas").Int() >= o.Get("spec", "replicas").Int()
	case GroupKind{"batch", "Job"}:
		return o.Condition("Complete").True()
	case CustomResourceDefinition:
		return o.Condition("Established").True()
	}
	return true
}
