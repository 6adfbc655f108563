//go:build e2e

package e2e

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"time"

	"github.com/deletion-order/function-deletion-order/test/e2e/standin"
)

var (
	providerSQL     = flag.String("provider-sql", "", "The path of a real provider-sql, to run in the stand-in's place for the SQL kinds.")
	providerSQLCRDs = flag.String("provider-sql-crds", "", "The directory with that provider's CRDs.")
)

var (
	//go:embed testdata/sql-crds.yaml
	sqlCRDs string
	//go:embed testdata/widget-crds.yaml
	widgetCRDs string
)

// providerCRDs returns the paths of the providers' CRDs. It writes the stand-in's into dir.
func providerCRDs(dir string) ([]string, error) {
	path := filepath.Join(dir, "crds.yaml")
	switch {
	case (*providerSQL == "") != (*providerSQLCRDs == ""):
		return nil, errors.New("a real provider-sql needs both PROVIDER_SQL and PROVIDER_SQL_CRDS")
	case *providerSQL == "":
		return []string{path}, os.WriteFile(path, []byte(widgetCRDs+"---\n"+sqlCRDs), 0o600)
	case *onV1:
		return nil, errors.New("a real provider-sql needs Crossplane v2, since the scenarios use its namespaced kinds")
	}
	return []string{path, *providerSQLCRDs}, os.WriteFile(path, []byte(widgetCRDs), 0o600)
}

func startProviders(ctx context.Context) error {
	if *providerSQL == "" {
		return standin.Start(ctx, cluster.Config, standin.Widgets, standin.SQL)
	}
	if err := cluster.StartProviderSQL(ctx, *providerSQL); err != nil {
		return err
	}
	return standin.Start(ctx, cluster.Config, standin.Widgets)
}

// creationGracePeriod is how long a new SQL resource cannot finish its deletion.
func creationGracePeriod() time.Duration {
	if *providerSQL == "" {
		return standin.CreationGracePeriod
	}
	return 30 * time.Second
}
