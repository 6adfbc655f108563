package plane

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/deletion-order/function-deletion-order/test/process"
)

const nobody = 65534

// StartPostgres starts a PostgreSQL server and returns its address. Its superuser is
// postgres, and any password will do.
func (p *Plane) StartPostgres(ctx context.Context) (string, error) {
	initdb, err := process.Server("initdb")
	if err != nil {
		return "", err
	}
	address, err := process.FreeAddress(ctx)
	if err != nil {
		return "", err
	}
	data, err := os.MkdirTemp("", "e2e-postgres-")
	if err != nil {
		return "", err
	}
	p.OnStop(func() { _ = os.RemoveAll(data) })

	// PostgreSQL refuses to run as root.
	attributes := &syscall.SysProcAttr{}
	if os.Geteuid() == 0 {
		attributes.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		if err := os.Chown(data, nobody, nobody); err != nil {
			return "", err
		}
	}
	command := func(path string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, path, append(args, "-D", data)...)
		cmd.Dir, cmd.SysProcAttr = data, attributes
		return cmd
	}

	if _, err := process.Output(command(initdb, "--username=postgres", "--auth=trust", "--no-sync", "--locale=C")); err != nil {
		return "", err
	}
	host, port, _ := net.SplitHostPort(address)
	server := command(filepath.Join(filepath.Dir(initdb), "postgres"), "-h", host, "-p", port, "-k", "", "-F")
	return address, p.run(ctx, "postgres", address, server)
}
