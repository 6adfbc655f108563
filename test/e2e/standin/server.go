package standin

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"

	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A server is a PostgreSQL server, and one of its databases to connect to.
type server struct {
	credentials       map[string][]byte
	sslMode, database string
}

// serverOf reads the credentials anew for each reconcile, as a provider does. That
// is why losing the Secret or the ProviderConfig strands a resource.
func serverOf(ctx context.Context, c client.Client, mg resource.ModernManaged) (server, error) {
	if err := resource.NewProviderConfigUsageTracker(c, &configUsage{}).Track(ctx, mg); err != nil {
		return server{}, err
	}
	config, err := configOf(ctx, c, mg)
	if err != nil {
		return server{}, fmt.Errorf("cannot get %s: %w", mg.GetProviderConfigReference().Kind, err)
	}
	secret := &corev1.Secret{}
	ref := config.Credentials.ConnectionSecretRef
	if err := c.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, secret); err != nil {
		return server{}, fmt.Errorf("cannot get credentials Secret: %w", err)
	}
	return server{credentials: secret.Data, sslMode: config.SSLMode, database: "postgres"}, nil
}

func configOf(ctx context.Context, c client.Reader, mg resource.ModernManaged) (configSpec, error) {
	ref := mg.GetProviderConfigReference()
	if ref.Kind == "ClusterProviderConfig" {
		config := &clusterProviderConfig{}
		err := c.Get(ctx, client.ObjectKey{Name: ref.Name}, config)
		return config.Spec, err
	}
	config := &providerConfig{}
	err := c.Get(ctx, client.ObjectKey{Namespace: mg.GetNamespace(), Name: ref.Name}, config)
	if namespace := mg.GetNamespace(); namespace != "" {
		config.Spec.Credentials.ConnectionSecretRef.Namespace = namespace
	}
	return config.Spec, err
}

// in picks a database. With none, it stays the default one.
func (s server) in(database string) server {
	if database != "" {
		s.database = database
	}
	return s
}

func (s server) user() string { return string(s.credentials["username"]) }

func (s server) connect(ctx context.Context) (*pgx.Conn, error) {
	key := func(name string) string { return string(s.credentials[name]) }
	address := url.URL{
		Scheme: "postgres", User: url.UserPassword(s.user(), key("password")),
		Host: net.JoinHostPort(key("endpoint"), key("port")), Path: s.database, RawQuery: "sslmode=" + s.sslMode,
	}
	return pgx.Connect(ctx, address.String())
}

// statement returns a function that runs some SQL. A connection lasts for one
// statement, since an open one keeps its database from being dropped.
func (s server) statement(format string, args ...any) func(context.Context) error {
	return func(ctx context.Context) error {
		conn, err := s.connect(ctx)
		if err != nil {
			return err
		}
		defer conn.Close(ctx)
		_, err = conn.Exec(ctx, fmt.Sprintf(format, args...))
		return err
	}
}

// find reads the one value that a query gives, if it gives any.
func (s server) find(ctx context.Context, query string, args ...any) (value string, found bool, err error) {
	conn, err := s.connect(ctx)
	if err != nil {
		return "", false, err
	}
	defer conn.Close(ctx)
	err = conn.QueryRow(ctx, query, args...).Scan(&value)
	if errors.Is(err, pgx.ErrNoRows) {
		return "", false, nil
	}
	return value, err == nil, err
}

func ignoreMissingDatabase(err error) error {
	const invalidCatalogName = "3D000"
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && failure.Code == invalidCatalogName {
		return nil
	}
	return err
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }
