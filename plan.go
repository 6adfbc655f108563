package main

import (
	"context"
	"fmt"
	"os"

	"github.com/deletion-order/function-deletion-order/internal/command/plan"
	"github.com/deletion-order/function-deletion-order/internal/manifest"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// PlanCmd shows the deletion order of manifests.
type PlanCmd struct {
	Paths     []string `arg:"" help:"Files or directories of manifests, or - for stdin." name:"path"`
	Output    string   `default:"text" enum:"text,json,mermaid,dot,usages,sync-waves" help:"One of ${enum}." short:"o"`
	Input     string   `help:"A file with the function's Input, or a Composition that has it." placeholder:"FILE"`
	Namespace string   `help:"Namespace of the namespaced objects that state none." short:"n"`
	Strict    bool     `help:"Exit with 1 if there is any note that is not advisory."`
	Replay    bool     `help:"With -o usages, repeat a refused delete when its Usage goes. An old refused delete can then take a live resource."`
}

var enforcers = map[string]plan.Enforcer{"usages": plan.ByUsages, "sync-waves": plan.BySyncWaves}

// Run prints the order.
func (c *PlanCmd) Run(ctx context.Context, con *console) error {
	files, err := manifest.Read(c.Paths, con.in)
	if err != nil {
		return err
	}
	input, err := readInput(c.Input)
	if err != nil {
		return err
	}
	p, err := plan.Of(ctx, files, plan.Options{Input: input, Namespace: c.Namespace, Enforcer: enforcers[c.Output]})
	if err != nil {
		return err
	}

	out, err := c.format(p, con.style)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprint(con.out, out); err != nil {
		return err
	}
	if c.Output != "text" && c.Output != "json" {
		for _, note := range p.Notes {
			fmt.Fprintln(con.err, "note:", text.Printable(note.Message))
		}
	}
	if c.Output == "usages" {
		fmt.Fprintln(con.err, gitOpsHint(c.Replay))
	}
	if c.Strict && p.NeedsAttention() {
		return exitAttention
	}
	return nil
}

func (c *PlanCmd) format(p *plan.Report, style text.Style) (string, error) {
	switch c.Output {
	case "json":
		return p.JSON()
	case "mermaid":
		return p.Mermaid(), nil
	case "dot":
		return p.DOT(), nil
	case "usages":
		return p.GeneratedUsages(c.Replay)
	case "sync-waves":
		return p.SyncWaves()
	}
	return p.Text(style), nil
}

func readInput(path string) (object.Object, error) {
	if path == "" {
		return object.Object{}, nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return object.Object{}, err
	}
	documents, err := manifest.Parse(path, data)
	if err != nil {
		return object.Object{}, err
	}
	return plan.InputIn(path, documents)
}

func gitOpsHint(replay bool) string {
	risk := "these Usages need a tool that repeats a refused delete, such as Flux from v1.9. They hang the deletion of an Argo CD Application: use -o sync-waves there."
	if replay {
		risk = "with --replay, an old refused delete can take a live resource. Under Argo CD, -o sync-waves is safer."
	}
	return "hint: " + risk + " The table in docs/gitops.md says what to use under which tool."
}
