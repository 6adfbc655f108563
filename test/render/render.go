// Package render runs the real crossplane render on an example, through the real
// upstream functions and ours, with no Docker and no cluster.
package render

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/deletion-order/function-deletion-order/test/process"
)

const ourFunction = "function-deletion-order"

// optionalInputs has, by the flag that takes it, each file that only some examples have.
var optionalInputs = map[string]string{
	"--observed-resources": "observed.yaml",
	"--required-resources": "required.yaml",
	"--required-schemas":   "schemas",
}

// A Renderer starts each function once, when an example first needs it.
type Renderer struct {
	// Binary is our function, and Scratch is a directory for logs.
	Binary, Scratch string

	addresses map[string]string
	running   []*process.Process
}

// Stop stops the functions.
func (r *Renderer) Stop() {
	for _, p := range r.running {
		p.Kill()
	}
}

// Render returns what crossplane render prints for the example in a directory.
func (r *Renderer) Render(ctx context.Context, example string) ([]byte, error) {
	functions, err := r.localFunctions(ctx, filepath.Join(example, "functions.yaml"))
	if err != nil {
		return nil, err
	}
	args := []string{
		"render", filepath.Join(example, "xr.yaml"), filepath.Join(example, "composition.yaml"), functions,
		"--xrd=" + filepath.Join(example, "xrd.yaml"), "--crossplane-binary=" + process.Tool("crossplane"),
	}
	for flag, name := range optionalInputs {
		path := filepath.Join(example, name)
		if _, err := os.Stat(path); err == nil {
			args = append(args, flag+"="+path)
		}
	}
	return process.Output(exec.CommandContext(ctx, process.Tool("crossplane-cli"), args...))
}

// localFunctions writes a copy of a functions file that points at local processes.
func (r *Renderer) localFunctions(ctx context.Context, path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	var out []byte
	for document := range strings.SplitSeq(string(data), "\n---\n") {
		function := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(document), function); err != nil {
			return "", fmt.Errorf("%s: %w", path, err)
		}
		address, err := r.start(ctx, function.GetName())
		if err != nil {
			return "", err
		}
		function.SetAnnotations(map[string]string{
			"render.crossplane.io/runtime":                    "Development",
			"render.crossplane.io/runtime-development-target": address,
		})
		local, err := yaml.Marshal(function)
		if err != nil {
			return "", err
		}
		out = fmt.Appendf(out, "---\n%s", local)
	}
	local := filepath.Join(r.Scratch, "functions.yaml")
	return local, os.WriteFile(local, out, 0o600)
}

func (r *Renderer) start(ctx context.Context, name string) (string, error) {
	if address := r.addresses[name]; address != "" {
		return address, nil
	}
	address, err := process.FreeAddress(ctx)
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, process.Tool(name), "--insecure", "--address="+address)
	if name == ourFunction {
		cmd = exec.CommandContext(ctx, r.Binary, "--insecure", "--address="+address, "--metrics-address=")
	}
	p, err := process.Start(ctx, cmd, filepath.Join(r.Scratch, name+".log"), address)
	if err != nil {
		return "", err
	}
	if r.addresses == nil {
		r.addresses = map[string]string{}
	}
	r.addresses[name], r.running = address, append(r.running, p)
	return address, nil
}
