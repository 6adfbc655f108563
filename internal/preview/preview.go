// Package preview shows the deletion order of some manifests, as the function
// would work it out.
package preview

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/deletion-order/function-deletion-order/internal/decide"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/infer"
	"github.com/deletion-order/function-deletion-order/internal/manifest"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/view"
)

// Options say how to read the manifests.
type Options struct {
	// Input is the function's input, if there is one.
	Input object.Object
	// Namespace is for namespaced objects that state none.
	Namespace string
}

// A Preview is an order. Its JSON form is public, so fields may only be added.
type Preview struct {
	// Waves are in deletion order.
	Waves [][]Resource `json:"waves"`
	// Unordered resources have no edge.
	Unordered []Resource `json:"unordered"`
	Edges     []Edge     `json:"edges"`
	Notes     []Note     `json:"notes"`

	decision *decide.Decision
}

// A Resource is one object. Edges and notes refer to it by its ID.
type Resource struct {
	ID         string `json:"id"`
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name"`
}

// An Edge says that By must be gone before the deletion of Of starts.
type Edge struct {
	By       string `json:"by"`
	Of       string `json:"of"`
	Source   string `json:"source"`
	Evidence string `json:"evidence"`
	// Implied edges need no Usage, because a chain of others enforces them.
	Implied bool `json:"implied"`
}

// A Note says where the order may be incomplete.
type Note struct {
	Kind     string `json:"kind"`
	Resource string `json:"resource,omitempty"`
	Field    string `json:"field,omitempty"`
	// Candidates are what an ambiguous field may mean, or a near match.
	Candidates []string `json:"candidates,omitempty"`
	Message    string   `json:"message"`
}

// Of works out the order of some manifests.
func Of(ctx context.Context, manifests []manifest.Manifest, opts Options) (*Preview, error) {
	req, err := request(manifests, opts)
	if err != nil {
		return nil, err
	}
	// No deadline has passed at the zero time, so the result never depends on the clock.
	d, err := decide.On(ctx, req, time.Time{}, asManifest)
	if err != nil {
		return nil, err
	}

	p := &Preview{Waves: [][]Resource{}, Unordered: []Resource{}, Edges: []Edge{}, Notes: []Note{}, decision: d}
	g := graph.Of[*view.Resource](d.Plan.Edges)
	wave, implied := g.Waves(), g.Implied(func(*view.Resource) bool { return true })
	for _, r := range d.View.All() {
		switch {
		case g.Has(r):
			for len(p.Waves) <= wave(r) {
				p.Waves = append(p.Waves, nil)
			}
			p.Waves[wave(r)] = append(p.Waves[wave(r)], resourceOf(r))
		case r.Composed:
			p.Unordered = append(p.Unordered, resourceOf(r))
		}
	}
	for _, e := range d.Plan.Edges {
		p.Edges = append(p.Edges, Edge{By: e.User.Name, Of: e.Used.Name, Source: e.Source.String(), Evidence: e.Detail, Implied: implied(e.Ends())})
	}
	p.addNotes()
	return p, nil
}

func resourceOf(r *view.Resource) Resource {
	return Resource{ID: r.Name, APIVersion: r.Ref.APIVersion(), Kind: r.Ref.Kind, Namespace: r.Ref.Namespace, Name: r.Ref.Name}
}

func (p *Preview) addNotes() {
	d := p.decision
	for _, undecided := range d.Config.Undecided {
		p.Notes = append(p.Notes, Note{Kind: "Undecided", Message: d.View.Redact(undecided)})
	}
	for _, n := range d.Order.Notes {
		p.Notes = append(p.Notes, Note{Kind: string(n.Kind), Resource: n.Resource.Name, Field: n.Field, Candidates: view.Names(n.Candidates), Message: n.Message})
	}
	for _, dangling := range d.Found.Dangling {
		note := Note{Kind: "Unmatched", Resource: dangling.Resource.Name, Field: dangling.Field}
		note.Message = fmt.Sprintf("%s: %s matches nothing here, so it gives no edge.", note.Resource, note.Field)
		if dangling.Name != "" {
			note.Message = fmt.Sprintf("%s: %s names %q, which matches nothing here, so it gives no edge.", note.Resource, note.Field, dangling.Name)
		}
		if near := nearMatch(dangling, d.View.Resources); near != nil {
			note.Candidates = []string{near.Name}
			note.Message += fmt.Sprintf(" Did you mean the %s %q?", near.Ref.Kind, near.Ref.Name)
		}
		p.Notes = append(p.Notes, note)
	}
}

// nearMatch returns the resource of a fitting kind whose name is the closest, if
// it is close enough to be what was meant.
func nearMatch(d infer.Dangling, resources []*view.Resource) *view.Resource {
	distance := func(r *view.Resource) int { return levenshtein.ComputeDistance(d.Name, r.Ref.Name) }
	near := slices.DeleteFunc(slices.Clone(resources), func(r *view.Resource) bool {
		if d.Name == "" || r.Ref.Name == "" || r == d.Resource || !d.Fits(r.Ref.GroupKind) {
			return true
		}
		return !strings.Contains(r.Ref.Name, d.Name) && !strings.Contains(d.Name, r.Ref.Name) && distance(r) > max(2, len(d.Name)/3)
	})
	if len(near) == 0 {
		return nil
	}
	return slices.MinFunc(near, func(a, b *view.Resource) int { return distance(a) - distance(b) })
}
