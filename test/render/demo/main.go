// Command demo prints what crossplane render makes of an example.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/deletion-order/function-deletion-order/test/process"
	"github.com/deletion-order/function-deletion-order/test/render"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: demo EXAMPLE_DIR")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(example string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch, err := os.MkdirTemp("", "demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	fmt.Fprintln(os.Stderr, "Building function-deletion-order.")
	binary, err := process.BuildFunction(ctx, scratch)
	if err != nil {
		return err
	}
	renderer := &render.Renderer{Binary: binary, Scratch: scratch}
	defer renderer.Stop()

	fmt.Fprintf(os.Stderr, "Running crossplane render on %s.\n", example)
	out, err := renderer.Render(ctx, example)
	if err != nil {
		return err
	}
	_, err = os.Stdout.Write(out)
	return err
}
