// Command function-deletion-order is a Crossplane composition function that
// makes Crossplane delete composed resources in a safe order.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/deletion-order/function-deletion-order/internal/text"
)

// version is set when a release is built.
var version string

// CLI is the command line.
type CLI struct {
	Version kong.VersionFlag `help:"Print the version and exit."`

	Serve   ServeCmd   `cmd:"" default:"withargs" help:"Serve the function over gRPC. This is the default."`
	Plan    PlanCmd    `cmd:"" help:"Show the order in which some manifests would be deleted."`
	Explain ExplainCmd `cmd:"" help:"Say why resources that should be gone are still there."`
}

// An exitCode is an outcome that is no error, but that a script must see.
type exitCode int

const (
	exitAttention  exitCode = 1
	exitError      exitCode = 2
	exitInProgress exitCode = 3
)

func (c exitCode) Error() string { return fmt.Sprint("exit status ", int(c)) }

// console is where a command reads and writes.
type console struct {
	in       io.Reader
	out, err io.Writer
	style    text.Style
}

func main() {
	colour := term.IsTerminal(int(os.Stdout.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	code := run(context.Background(), os.Args[1:], &console{in: os.Stdin, out: os.Stdout, err: os.Stderr, style: text.Style(colour)})
	os.Exit(int(code))
}

func run(ctx context.Context, args []string, c *console) exitCode {
	command, err := kong.Must(&CLI{},
		kong.Name("function-deletion-order"),
		kong.Description("Makes Crossplane delete composed resources in a safe order."),
		kong.Vars{"version": buildVersion()},
		kong.Writers(c.out, c.err),
		kong.BindTo(ctx, (*context.Context)(nil)),
	).Parse(args)
	if err == nil {
		err = command.Run(c)
	}

	if code, ok := errors.AsType[exitCode](err); ok || err == nil {
		return code
	}
	fmt.Fprintln(c.err, "function-deletion-order: error:", text.Printable(err.Error()))
	return exitError
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
