// Package plan shows the deletion order of some manifests, as the function
// would work it out.
package plan

import (
	"context"
	"time"

	"github.com/deletion-order/function-deletion-order/internal/decide"
	"github.com/deletion-order/function-deletion-order/internal/graph"
	"github.com/deletion-order/function-deletion-order/internal/inventory"
	"github.com/deletion-order/function-deletion-order/internal/manifest"
	"github.com/deletion-order/function-deletion-order/internal/object"
)

// Options say how to read the manifests.
type Options struct {
	// Input is the function's input, if there is one.
	Input object.Object
	// Namespace is for namespaced objects that state none.
	Namespace string
	// ForUsages says that the order is to be enforced by what is printed.
	ForUsages bool
}

// A Report is an order. Its JSON form is public, so fields may only be added.
type Report struct {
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
func Of(ctx context.Context, manifests []manifest.Manifest, opts Options) (*Report, error) {
	contents, err := contentsOf(manifests, opts)
	if err != nil {
		return nil, err
	}
	// No deadline has passed at the zero time, so the result never depends on the clock.
	d, err := decide.On(ctx, inputOf(opts.Input, contents), contents, time.Time{})
	if err != nil {
		return nil, err
	}

	p := &Report{Waves: [][]Resource{}, Unordered: []Resource{}, Edges: []Edge{}, Notes: []Note{}, decision: d}
	g := graph.Of[*inventory.Resource](d.Plan.Edges)
	wave, implied := g.Waves(), g.Implied(func(*inventory.Resource) bool { return true })
	for _, r := range d.Inventory.All() {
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
		p.Edges = append(p.Edges, Edge{By: e.User.Name, Of: e.Used.Name, Source: e.Source.String(), Evidence: e.Detail(), Implied: implied(e.Ends())})
	}
	p.addNotes(opts)
	return p, nil
}

func resourceOf(r *inventory.Resource) Resource {
	return Resource{ID: r.Name, APIVersion: r.Ref.APIVersion(), Kind: r.Ref.Kind, Namespace: r.Ref.Namespace, Name: r.Ref.Name}
}
