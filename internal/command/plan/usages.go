package plan

import (
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/lifecycle"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
	"github.com/deletion-order/function-deletion-order/internal/usage"
)

// Two of these and a hash fit in the 63 characters of a label value.
const namePartBytes = 22

// Usages returns named Usages to commit beside the manifests. No function guards
// them against the replay of an old refused delete, so replay is a choice.
func (p *Report) Usages(replay bool) (string, error) {
	if err := p.checkNames(); err != nil {
		return "", err
	}

	var objects []object.Object
	for _, barrier := range p.decision.Plan.Barriers {
		objects = append(objects, usage.Barrier(barrier))
	}
	for _, l := range p.decision.Plan.Links {
		u := usage.New(l, p.decision.Plan.UsageGroup)
		u.SetText(usageName(l), "metadata", "name")
		// A Usage that is deleted waits for its user only if it has this label.
		u.SetText("deletion-order", "metadata", "labels", names.CompositeLabel)
		usage.SetReplay(u, replay && l.Replay)
		objects = append(objects, u)
	}
	slices.SortFunc(objects, func(a, b object.Object) int { return strings.Compare(a.Ref().String(), b.Ref().String()) })

	var out strings.Builder
	for _, o := range objects {
		data, err := yaml.Marshal(o.Struct().AsMap())
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&out, "---\n%s", data)
	}
	return out.String(), nil
}

// checkNames refuses to write a Usage that would look right and protect nothing.
func (p *Report) checkNames() error {
	for _, e := range p.decision.Plan.Edges {
		for _, r := range []*inventory.Resource{e.User, e.Used} {
			if r.Ref.Name == "" {
				return fmt.Errorf("%s has no metadata.name, so no Usage can name it", r.Name)
			}
			if lacksNamespace(r.Ref) {
				return fmt.Errorf("%s is of a namespaced kind but states no namespace: give it one, or use --namespace", r.Name)
			}
		}
	}
	return nil
}

// usageName depends only on the link's own ends, so other changes never rename it.
func usageName(l *lifecycle.Link) string {
	part := func(r *inventory.Resource) string { return text.NamePart(r.Ref.Kind+"-"+r.Ref.Name, namePartBytes) }
	if l.By == nil {
		return "protect-" + part(l.Of) + "-" + text.Hash(l.Of.Ref.String())
	}
	return part(l.By) + "-uses-" + part(l.Of) + "-" + text.Hash(l.By.Ref.String(), l.Of.Ref.String())
}
