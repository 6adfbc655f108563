package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/deletion-order/function-deletion-order/internal/finding"
	"github.com/deletion-order/function-deletion-order/internal/infer"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/slice"
)

// addNotes passes on what needs a person. The rest is about the state of a live composite.
func (p *Report) addNotes(opts Options) {
	d := p.decision
	findings := slice.Filter(d.Plan.Findings, func(f finding.Finding) bool {
		return f.Reason.NeedsPerson() || f.Reason == finding.ReportOnly && opts.ForUsages
	})
	for _, dangling := range d.Found.Dangling {
		findings = append(findings, unmatched(dangling, d.Inventory.Resources))
	}
	p.Notes = slice.Map(findings, noteOf)
}

func noteOf(f finding.Finding) Note {
	note := Note{Kind: string(f.Kind), Field: f.Field, Candidates: inventory.Names(f.Candidates), Message: f.Message}
	if f.Resource != nil {
		note.Resource = f.Resource.Name
	}
	return note
}

func unmatched(d infer.Dangling, resources []*inventory.Resource) finding.Finding {
	f := finding.Gap(finding.Unmatched, d.Resource, "%s: %s matches nothing here, so it gives no edge.", d.Resource.Name, d.Field)
	if f.Field = d.Field; d.Name != "" {
		f.Message = fmt.Sprintf("%s: %s names %q, which matches nothing here, so it gives no edge.", d.Resource.Name, d.Field, d.Name)
	}
	if near := nearMatch(d, resources); near != nil {
		f.Candidates = []*inventory.Resource{near}
		f.Message += fmt.Sprintf(" Did you mean the %s %q?", near.Ref.Kind, near.Ref.Name)
	}
	return f
}

// nearMatch returns the resource of a fitting kind whose name is the closest, if
// it is close enough to be what was meant.
func nearMatch(d infer.Dangling, resources []*inventory.Resource) *inventory.Resource {
	distance := func(r *inventory.Resource) int { return levenshtein.ComputeDistance(d.Name, r.Ref.Name) }
	near := slices.DeleteFunc(slices.Clone(resources), func(r *inventory.Resource) bool {
		if d.Name == "" || r.Ref.Name == "" || r == d.Resource || !d.Fits(r.Ref.GroupKind) {
			return true
		}
		return !strings.Contains(r.Ref.Name, d.Name) && !strings.Contains(d.Name, r.Ref.Name) && distance(r) > max(2, len(d.Name)/3)
	})
	if len(near) == 0 {
		return nil
	}
	return slices.MinFunc(near, func(a, b *inventory.Resource) int { return distance(a) - distance(b) })
}
