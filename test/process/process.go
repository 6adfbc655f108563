// Package process finds and runs the programs that tests need.
package process

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

const startTimeout = 90 * time.Second

// Root returns a path in the checkout.
func Root(path ...string) string {
	_, file, _, _ := runtime.Caller(0) //nolint:dogsled // Only the file matters.
	return filepath.Join(append([]string{filepath.Dir(file), "..", ".."}, path...)...)
}

// Tool returns the path of a tool that the Makefile builds.
func Tool(name string) string { return Root(".cache", "bin", name) }

// Server returns the path of a server that hack/install-servers.sh installs.
func Server(name string) (string, error) {
	debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name)
	for _, candidate := range append([]string{Root(".cache", "servers", "bin", name), name}, debian...) {
		if path, err := exec.LookPath(candidate); err == nil {
			return filepath.EvalSymlinks(path)
		}
	}
	return "", fmt.Errorf("cannot find %s: run make servers", name)
}

// Output runs a command to its end. Its error includes what the command said.
func Output(cmd *exec.Cmd) ([]byte, error) {
	out, err := cmd.Output()
	if exit, ok := err.(*exec.ExitError); ok { //nolint:errorlint // Output does not wrap it.
		return out, fmt.Errorf("%s: %w: %s", filepath.Base(cmd.Path), err, exit.Stderr)
	}
	return out, err
}

// BuildFunction builds this project's binary into a directory.
func BuildFunction(ctx context.Context, dir string) (string, error) {
	binary := filepath.Join(dir, "function-deletion-order")
	build := exec.CommandContext(ctx, "go", "build", "-o", binary, ".")
	build.Dir = Root()
	_, err := Output(build)
	return binary, err
}

// FreeAddress returns a loopback address that nothing listens at.
func FreeAddress(ctx context.Context) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// A Process is a running program.
type Process struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

// Start starts a command with its output in a log file. Given an address, it
// waits until the command listens there.
func Start(ctx context.Context, cmd *exec.Cmd, log, address string) (*Process, error) {
	out, err := os.OpenFile(log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return nil, err
	}
	defer out.Close()
	cmd.Stdout, cmd.Stderr = out, out
	if err := cmd.Start(); err != nil {
		return nil, err
	}

	p := &Process{cmd: cmd, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()

	for deadline := time.Now().Add(startTimeout); address != ""; time.Sleep(50 * time.Millisecond) {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", address); err == nil {
			return p, conn.Close()
		}
		if p.hasExited() || time.Now().After(deadline) {
			p.Kill()
			said, _ := os.ReadFile(log)
			return nil, fmt.Errorf("%s does not listen at %s: %s", filepath.Base(cmd.Path), address, said)
		}
	}
	return p, nil
}

func (p *Process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// PID returns the process's ID.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Kill ends the process at once.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}

// Stop asks the process to end, and returns its exit code.
func (p *Process) Stop() int {
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.exited:
	case <-time.After(10 * time.Second):
		p.Kill()
	}
	return p.cmd.ProcessState.ExitCode()
}
