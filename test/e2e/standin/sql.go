package standin

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// SQLGroup is the API group of provider-sql's namespaced PostgreSQL kinds.
const SQLGroup = "postgresql.sql.m.crossplane.io"

type operation int

const (
	create operation = iota
	update
	drop
)

// PostgreSQL's codes for a role and a database that exist already.
const duplicateObject, duplicateDatabase = "42710", "42P04"

func statement(o *unstructured.Unstructured, op operation) string {
	quoted := func(field string) string {
		return pgx.Identifier{cmp.Or(text(o, "spec", "forProvider", field), "postgres")}.Sanitize()
	}
	name := pgx.Identifier{o.GetName()}.Sanitize()
	switch o.GetKind() {
	case "Role":
		return [...]string{"CREATE ROLE " + name, "ALTER ROLE " + name + " LOGIN", "DROP ROLE IF EXISTS " + name}[op]
	case "Database":
		owner := quoted("owner")
		return [...]string{"CREATE DATABASE " + name + " OWNER " + owner, "ALTER DATABASE " + name + " OWNER TO " + owner, "DROP DATABASE IF EXISTS " + name}[op]
	}
	if op == drop {
		return "REVOKE ALL ON DATABASE " + quoted("database") + " FROM " + quoted("role")
	}
	return "GRANT ALL ON DATABASE " + quoted("database") + " TO " + quoted("role")
}

// runSQL reads the credentials anew each time, as a provider does. That is why
// losing the Secret or the ProviderConfig strands a resource.
func (r *reconciler) runSQL(ctx context.Context, o *unstructured.Unstructured, op operation) error {
	if r.gvk.Group != SQLGroup {
		return nil
	}
	url, err := r.credentials(ctx, o)
	if err != nil {
		return err
	}
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)

	_, err = conn.Exec(ctx, statement(o, op))
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok && (failure.Code == duplicateObject || failure.Code == duplicateDatabase) {
		return nil
	}
	return err
}

func (r *reconciler) credentials(ctx context.Context, o *unstructured.Unstructured) (string, error) {
	config := newObject(r.gvk.GroupVersion().WithKind(cmp.Or(text(o, "spec", "providerConfigRef", "kind"), "ClusterProviderConfig")))
	key := client.ObjectKey{Namespace: o.GetNamespace(), Name: cmp.Or(text(o, "spec", "providerConfigRef", "name"), "default")}
	if err := r.client.Get(ctx, key, config); err != nil {
		return "", fmt.Errorf("cannot get ProviderConfig: %w", err)
	}

	secret := &corev1.Secret{}
	key = client.ObjectKey{
		Namespace: cmp.Or(text(config, "spec", "credentials", "connectionSecretRef", "namespace"), o.GetNamespace()),
		Name:      text(config, "spec", "credentials", "connectionSecretRef", "name"),
	}
	if err := r.client.Get(ctx, key, secret); err != nil {
		return "", fmt.Errorf("cannot get credentials Secret: %w", err)
	}
	return string(secret.Data["url"]), nil
}
