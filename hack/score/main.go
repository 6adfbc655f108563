// Command score measures inference against a corpus of manifests whose true
// edges are known. docs/figures.md describes the corpus and the scores.
package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/alecthomas/kong"
)

type cli struct {
	Corpus  string `arg:"" help:"Folder of .jsonl files, with one case a line." type:"existingdir"`
	Verbose bool   `help:"List each edge that is missed, unconfirmed or reversed." short:"v"`
}

func main() {
	c := &cli{}
	kong.Parse(c).FatalIfErrorf(c.run(os.Stdout))
}

func (c *cli) run(out io.Writer) error {
	files, _ := filepath.Glob(filepath.Join(c.Corpus, "*.jsonl"))
	if len(files) == 0 {
		return fmt.Errorf("no .jsonl file in %s", c.Corpus)
	}
	details := io.Discard
	if c.Verbose {
		details = out
	}

	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "file\tcases\tedges\tfound\tUsages\tconfirmed\treversed\tunconfirmed\tof those built-in")
	var total tally
	for _, file := range files {
		t, err := scoreFile(file, details)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		fmt.Fprintf(table, "%s\t%s\n", filepath.Base(file), t)
		total.add(t)
	}
	fmt.Fprintf(table, "total\t%s\n", total)
	return table.Flush()
}
