package plan

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/deletion-order/function-deletion-order/internal/text"
)

// Text returns the order for people to read.
func (p *Report) Text(style text.Style) string {
	uses := map[string][]Edge{}
	for _, e := range p.Edges {
		uses[e.By] = append(uses[e.By], e)
	}

	var out strings.Builder
	for i, wave := range p.Waves {
		heading := fmt.Sprint("Wave ", i)
		if i == 0 {
			heading += " (deleted first)"
		}
		fmt.Fprintln(&out, style.Heading(heading))
		for _, r := range wave {
			fmt.Fprintf(&out, "  %s\n", text.Printable(r.label()))
			for _, e := range uses[r.ID] {
				fmt.Fprintf(&out, "    uses %s  %s\n", text.Printable(e.Of), style.Faint(e.Evidence))
			}
		}
	}
	if len(p.Waves) == 0 {
		fmt.Fprintln(&out, "No resource uses another.")
	}
	if len(p.Unordered) > 0 {
		fmt.Fprintln(&out, style.Heading("In any order"))
	}
	for _, r := range p.Unordered {
		fmt.Fprintf(&out, "  %s\n", text.Printable(r.label()))
	}
	if len(p.Notes) > 0 {
		fmt.Fprintln(&out, style.Heading("Notes"))
	}
	for _, n := range p.Notes {
		fmt.Fprintf(&out, "  %s\n", style.Warning(n.Message))
	}
	return out.String()
}

func (r Resource) label() string {
	if strings.Contains(r.ID, r.Kind+"/") {
		return r.ID
	}
	return r.ID + " (" + r.Kind + ")"
}

// JSON returns the order for programs to read.
func (p *Report) JSON() (string, error) {
	data, err := json.MarshalIndent(p, "", "  ")
	return string(data) + "\n", err
}

// A syntax has the formats of a graph language. Nodes get made-up IDs, so that
// names stand only in labels, which are escaped.
type syntax struct {
	start, node, edge, impliedEdge, end string
	escape                              func(string) string
}

// Mermaid returns the order as a Mermaid flowchart.
func (p *Report) Mermaid() string {
	return p.draw(syntax{
		start: "flowchart TD\n", node: "  n%d[\"%s\"]\n",
		edge: "  n%d -->|\"%s\"| n%d\n", impliedEdge: "  n%d -.->|\"%s\"| n%d\n",
		escape: escapeMermaid,
	})
}

// DOT returns the order as a Graphviz graph.
func (p *Report) DOT() string {
	return p.draw(syntax{
		start: "digraph deletion_order {\n  node [shape=box];\n", node: "  n%d [label=\"%s\"];\n", end: "}\n",
		edge: "  n%[1]d -> n%[3]d [label=\"%[2]s\"];\n", impliedEdge: "  n%[1]d -> n%[3]d [label=\"%[2]s\", style=dashed];\n",
		escape: strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace,
	})
}

func (p *Report) draw(s syntax) string {
	var out strings.Builder
	out.WriteString(s.start)
	nodes := map[string]int{}
	for _, r := range slices.Concat(slices.Concat(p.Waves...), p.Unordered) {
		nodes[r.ID] = len(nodes)
		fmt.Fprintf(&out, s.node, nodes[r.ID], s.escape(text.Printable(r.label())))
	}
	for _, e := range p.Edges {
		format := s.edge
		if e.Implied {
			format = s.impliedEdge
		}
		fmt.Fprintf(&out, format, nodes[e.By], s.escape(text.Printable(strings.TrimPrefix(e.Evidence, "spec.forProvider."))), nodes[e.Of])
	}
	return out.String() + s.end
}

// escapeMermaid writes all but plain characters as entities: a label may hold
// HTML and Markdown.
func escapeMermaid(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" -./(),", r) {
			out.WriteRune(r)
			continue
		}
		fmt.Fprintf(&out, "#%d;", r)
	}
	return out.String()
}
