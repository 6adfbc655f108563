package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// A Printer writes reports for people.
type Printer struct {
	Style text.Style
	Now   time.Time
	// Flags go on each kubectl command, so that it reaches the same cluster.
	Flags []string
}

type printing struct {
	Printer

	out   strings.Builder
	world *world
}

// Text returns a report.
func (pr Printer) Text(r *Report) string {
	p := &printing{Printer: pr, world: r.world}
	for _, c := range r.Causes {
		p.cause(c)
	}
	for _, idle := range r.Idle {
		p.idle(idle, len(r.Causes) > 0)
	}
	switch {
	case !r.Found():
		p.line("%s is gone, and so is all that it owned.", r.Target)
	case len(r.Causes)+len(r.Idle) == 0:
		p.line("No teardown is hanging.")
	}
	for _, hazard := range r.Hazards {
		fmt.Fprintln(&p.out, p.Style.Warning("Warning: "+hazard.Ref.Display()+" is live, but a delete of it was once refused. When its last Usage goes, that delete is replayed."))
		p.step("To keep it", p.kubectl("annotate", hazard, names.DeletionAttempt+"-"))
	}
	return p.out.String()
}

func (p *printing) line(format string, args ...any) {
	fmt.Fprintln(&p.out, text.Printable(fmt.Sprintf(format, args...)))
}

func (p *printing) detail(label, value string) {
	if value != "" {
		p.line("  %-13s%s", label+":", value)
	}
}

func (p *printing) step(purpose string, commands ...string) {
	p.line("  %s:", purpose)
	for _, command := range commands {
		p.line("    %s", command)
	}
}

func (p *printing) idle(r *inventory.Resource, ownsCauses bool) {
	if ownsCauses {
		return
	}
	p.line("%s is not being deleted.", r.Ref.Display())
	p.detail("Used by", display(p.world.blocks.Successors(r)))
	for _, guard := range p.world.guards(r) {
		p.detail("Protected", guard.Spec("reason").Text())
	}
}

func (p *printing) cause(c *Cause) {
	r, label := c.Resource, "Stuck"
	if c.Kind.status() == InProgress {
		label = "Waiting"
	}
	fmt.Fprintln(&p.out, p.Style.Heading(fmt.Sprintf("%s: %s: %s.", label, r.Ref.Display(), c.Kind)))

	p.detail("Composite", r.Label(names.CompositeLabel).Text())
	if since := r.Observed.DeletedAt(); since.IsZero() && r.Observed.Terminating() {
		p.detail("Terminating", fmt.Sprintf("since %q, which is not an RFC 3339 time", r.Observed.Get("metadata", "deletionTimestamp").Text()))
	} else if r.Observed.Terminating() {
		p.detail("Terminating", fmt.Sprintf("for %s, since %s", duration.HumanDuration(max(p.Now.Sub(since), 0)), since.UTC().Format(time.RFC3339)))
	}
	p.detail("Last error", p.world.inv.Redact(r.Observed.Failure().Message))
	p.detail("Finalizers", strings.Join(r.Observed.Finalizers(), ", "))
	for _, u := range c.Usages {
		p.detail("Usage", u.Ref.Display()+describe(u))
	}
	if len(c.Behind) > 0 {
		p.line("  Only waiting for it: %s", display(c.Behind))
	}
	p.nextStep(c)
	p.line("")
}

func describe(u *inventory.Usage) string {
	if u.By == nil {
		return ": " + u.Spec("reason").Text()
	}
	return ": " + u.By.Ref.Display() + " uses " + u.Of.Ref.Display()
}

func (p *printing) nextStep(c *Cause) {
	r := c.Resource
	switch c.Kind {
	case ObserveFails, DeleteFails:
		p.step("Next, fix what the error names. The provider retries by itself", p.kubectl("describe", r))
		p.lastResort(r)
	case MissingCredentials:
		config := cmp.Or(r.Spec("providerConfigRef", "name").Text(), "default")
		p.step(fmt.Sprintf("Next, create the ProviderConfig %q or its Secret again. The provider retries by itself", config), p.kubectl("describe", r))
		p.lastResort(r)
	case Paused:
		p.resume(r)
	case Protected:
		p.step("Next, if it really is to go, lift the protection: in the Composition if the composite is alive, or else here. Its data is then deleted",
			p.deleteUsages(c.Usages)...)
	case Cycle:
		p.step("Next, break the cycle. "+c.Usages[0].Of.Ref.Display()+" may then go before its user, which that could strand", p.deleteUsages(c.Usages[:1])...)
	case LeftoverUsage:
		p.step("Next, delete the Usage. This orphans nothing", p.deleteUsages(c.Usages)...)
	case StillWanted:
		p.step("Next, take it out of its Composition or repository, or if it is no longer wanted, delete it with its data", p.kubectl("delete", r))
	case Deleting, Released:
		p.step("Next, wait. If this lasts, check that its controller is running", p.kubectl("describe", r))
	}
}

func (p *printing) resume(r *inventory.Resource) {
	command := p.kubectl("annotate", r, names.Paused+"-")
	if r.Observed.Annotation(names.Paused) != "true" {
		command = p.kubectl("patch", r, "--type=merge", "-p", `{"spec":{"managementPolicies":["*"]}}`)
	}
	p.step("Next, let its provider go on with the deletion. This orphans nothing", command)
}

func (p *printing) lastResort(r *inventory.Resource) {
	external := cmp.Or(r.Observed.Annotation(names.ExternalName), r.Ref.Name)
	p.step(fmt.Sprintf("As a last resort, let it go. This orphans the external %s %q, which you must then delete yourself", r.Ref.Kind, external),
		p.kubectl("patch", r, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`))
}

func (p *printing) deleteUsages(usages []*inventory.Usage) []string {
	var commands []string
	for _, u := range usages {
		// With this label, a Usage waits for its user even when it is deleted.
		if u.By != nil && u.By.Exists() && u.Label(names.CompositeLabel).IsSet() {
			commands = append(commands, p.kubectl("label", u.Resource, names.CompositeLabel+"-"))
		}
		commands = append(commands, p.kubectl("delete", u.Resource))
	}
	return commands
}

func (p *printing) kubectl(verb string, r *inventory.Resource, args ...string) string {
	target := []string{verb, strings.TrimSuffix(strings.ToLower(r.Ref.Kind)+"."+r.Ref.Group, ".") + "/" + r.Ref.Name}
	if r.Ref.Namespace != "" {
		target = append(target, "--namespace="+r.Ref.Namespace)
	}
	return text.Command(slices.Concat([]string{"kubectl"}, p.Flags, target, args)...)
}

func display(resources []*inventory.Resource) string {
	list := make([]string, len(resources))
	for i, r := range resources {
		list[i] = r.Ref.Display()
	}
	return strings.Join(list, ", ")
}
