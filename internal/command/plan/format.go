package plan

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// Text returns the order for people to read.
func (p *Report) Text(style text.Style) string {
	var out strings.Builder
	section := func(heading string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&out, "%s\n  %s\n", style.Heading(heading), strings.Join(lines, "\n  "))
		}
	}

	uses := map[string][]string{}
	for _, e := range p.Edges {
		uses[e.By] = append(uses[e.By], e.line(style))
	}
	for i, wave := range p.Waves {
		heading := fmt.Sprint("Wave ", i)
		if i == 0 {
			heading += " (deleted first)"
		}
		var lines []string
		for _, r := range wave {
			lines = append(append(lines, text.Printable(r.label())), uses[r.ID]...)
		}
		section(heading, lines)
	}
	isUnrendered := slices.ContainsFunc(p.Notes, func(n Note) bool { return n.Kind == noteUnrendered })
	if len(p.Waves) == 0 && !isUnrendered {
		fmt.Fprintln(&out, "No dependency was found.")
	}
	section("In any order", slice.Map(p.Unordered, func(r Resource) string { return text.Printable(r.label()) }))
	section("Protected", slice.Map(p.Protected, func(g Protection) string { return text.Printable(g.Resource) + "  " + style.Faint(g.Reason) }))
	section("Usages", slice.Map(p.Usages, func(u Usage) string { return u.line(style) }))
	section("Notes", slice.Map(p.Notes, func(n Note) string { return style.Warning(n.Message) }))
	return out.String()
}

func (e Edge) line(style text.Style) string {
	if e.Contained {
		return "  lies in " + text.Printable(e.Of) + ", which does not wait for it  " + style.Faint(e.Evidence)
	}
	return "  uses " + text.Printable(e.Of) + "  " + style.Faint(e.Evidence)
}

func (u Usage) line(style text.Style) string {
	what, origin := u.By+" uses "+u.Of, "hand-written"
	switch {
	case u.Of == "":
		what = "its selector does not match exactly one resource here"
	case u.By == "":
		what = "protects " + u.Of
	}
	switch {
	case !u.HandWritten:
		origin = "written by the function"
	case u.Needless:
		origin = "hand-written, and needless: the order holds without it"
	}
	return text.Printable(u.ID+": "+what) + "  " + style.Faint(origin)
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
	start, node, edge, dashedEdge, end string
	escape                             func(string) string
}

// Mermaid returns the order as a Mermaid flowchart.
func (p *Report) Mermaid() string {
	return p.draw(syntax{
		start: "flowchart TD\n", node: "  n%d[\"%s\"]\n",
		edge: "  n%d -->|\"%s\"| n%d\n", dashedEdge: "  n%d -.->|\"%s\"| n%d\n",
		escape: escapeMermaid,
	})
}

// DOT returns the order as a Graphviz graph.
func (p *Report) DOT() string {
	return p.draw(syntax{
		start: "digraph deletion_order {\n  node [shape=box];\n", node: "  n%d [label=\"%s\"];\n", end: "}\n",
		edge: "  n%[1]d -> n%[3]d [label=\"%[2]s\"];\n", dashedEdge: "  n%[1]d -> n%[3]d [label=\"%[2]s\", style=dashed];\n",
		escape: strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace,
	})
}

func (p *Report) draw(s syntax) string {
	var out strings.Builder
	out.WriteString(s.start)
	nodes, suffix := map[string]int{}, map[string]string{}
	for _, g := range p.Protected {
		suffix[g.Resource] = ", protected"
	}
	for _, r := range slices.Concat(slices.Concat(p.Waves...), p.Unordered) {
		nodes[r.ID] = len(nodes)
		fmt.Fprintf(&out, s.node, nodes[r.ID], s.escape(text.Printable(r.label()+suffix[r.ID])))
	}
	for _, e := range p.Edges {
		format, label := s.edge, strings.TrimPrefix(e.Evidence, "spec.forProvider.")
		if e.Implied || e.Contained {
			format = s.dashedEdge
		}
		if e.Contained {
			label = "lies in, by " + label
		}
		fmt.Fprintf(&out, format, nodes[e.By], s.escape(text.Printable(label)), nodes[e.Of])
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
