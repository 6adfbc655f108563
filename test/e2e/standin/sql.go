package standin

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

// SQL plays provider-sql.
func SQL(mgr ctrl.Manager) error {
	return errors.Join(
		manageConfigs(mgr),
		manageSQL(mgr, "Role", (*roleParameters).external),
		manageSQL(mgr, "Database", (*databaseParameters).external),
		manageSQL(mgr, "Grant", (*grantParameters).external),
		manageSQL(mgr, "Schema", (*schemaParameters).external),
		manageSQL(mgr, "Extension", (*extensionParameters).external),
	)
}

func manageSQL[P any](mgr ctrl.Manager, kind string, externalOf func(p *P, s server, externalName string) external) error {
	return manage(mgr, sqlAPI.WithKind(kind), func(ctx context.Context, mg *managedResource[P]) (managed.TypedExternalClient[*managedResource[P]], error) {
		s, err := serverOf(ctx, mgr.GetClient(), mg)
		if err != nil {
			return nil, err
		}
		return clientOf[P](externalOf(&mg.Spec.ForProvider, s, meta.GetExternalName(mg))), nil
	})
}

// observeOwner compares an owner with the wanted one, which it fills in if there is none.
func observeOwner(wanted *string, owner string, found bool) managed.ExternalObservation {
	if !found {
		return managed.ExternalObservation{}
	}
	unset := *wanted == ""
	*wanted = cmp.Or(*wanted, owner)
	return managed.ExternalObservation{ResourceExists: true, ResourceUpToDate: *wanted == owner, ResourceLateInitialized: unset}
}

type roleParameters struct {
	ConnectionLimit *int `json:"connectionLimit,omitempty"`
}

func (p *roleParameters) external(s server, name string) external {
	const unlimited = -1
	limit := *cmp.Or(p.ConnectionLimit, new(unlimited))
	details, password := maps.Clone(s.credentials), rand.Text()
	details["username"], details["password"] = []byte(name), []byte(password)
	return external{
		observe: func(ctx context.Context) (managed.ExternalObservation, error) {
			actual, found, err := s.find(ctx, "SELECT rolconnlimit::text FROM pg_roles WHERE rolname = $1", name)
			return managed.ExternalObservation{ResourceExists: found, ResourceUpToDate: actual == strconv.Itoa(limit)}, err
		},
		create:  s.statement("CREATE ROLE %s PASSWORD '%s' CONNECTION LIMIT %d", quote(name), password, limit),
		update:  s.statement("ALTER ROLE %s CONNECTION LIMIT %d", quote(name), limit),
		delete:  s.statement("DROP ROLE IF EXISTS %s", quote(name)),
		details: details,
	}
}

type databaseParameters struct {
	Owner         string                    `json:"owner,omitempty"`
	OwnerRef      *xpv2.NamespacedReference `json:"ownerRef,omitempty"`
	OwnerSelector *xpv2.NamespacedSelector  `json:"ownerSelector,omitempty"`
}

func (p *databaseParameters) references() []referenceField {
	return []referenceField{{"owner", &p.Owner, &p.OwnerRef, p.OwnerSelector, kindWith[roleParameters]()}}
}

func (p *databaseParameters) external(s server, name string) external {
	return external{
		observe: func(ctx context.Context) (managed.ExternalObservation, error) {
			owner, found, err := s.find(ctx, "SELECT pg_get_userbyid(datdba) FROM pg_database WHERE datname = $1", name)
			return observeOwner(&p.Owner, owner, found), err
		},
		create: s.statement("CREATE DATABASE %s OWNER %s", quote(name), quote(cmp.Or(p.Owner, s.user()))),
		update: s.statement("ALTER DATABASE %s OWNER TO %s", quote(name), quote(p.Owner)),
		delete: s.statement("DROP DATABASE IF EXISTS %s", quote(name)),
	}
}

// InDatabase is the part of some parameters that names a database. Like OfRole, it
// is exported only because the reference resolver compares resources with go-cmp.
type InDatabase struct {
	Database         string                    `json:"database,omitempty"`
	DatabaseRef      *xpv2.NamespacedReference `json:"databaseRef,omitempty"`
	DatabaseSelector *xpv2.NamespacedSelector  `json:"databaseSelector,omitempty"`
}

func (p *InDatabase) references() []referenceField {
	return []referenceField{{"database", &p.Database, &p.DatabaseRef, p.DatabaseSelector, kindWith[databaseParameters]()}}
}

// OfRole is the part of some parameters that names a role.
type OfRole struct {
	Role         string                    `json:"role,omitempty"`
	RoleRef      *xpv2.NamespacedReference `json:"roleRef,omitempty"`
	RoleSelector *xpv2.NamespacedSelector  `json:"roleSelector,omitempty"`
}

func (p *OfRole) references() []referenceField {
	return []referenceField{{"role", &p.Role, &p.RoleRef, p.RoleSelector, kindWith[roleParameters]()}}
}

type grantParameters struct {
	InDatabase `json:",inline"`
	OfRole     `json:",inline"`

	Privileges []string `json:"privileges,omitempty"`
}

func (p *grantParameters) references() []referenceField {
	return slices.Concat(p.InDatabase.references(), p.OfRole.references())
}

// A Grant connects to its database, so it can never finish once that is gone.
func (p *grantParameters) external(s server, _ string) external {
	s = s.in(p.Database)
	return external{
		observe: func(ctx context.Context) (managed.ExternalObservation, error) {
			if p.Role == "" || !slices.Equal(p.Privileges, []string{"ALL"}) {
				return managed.ExternalObservation{}, errors.New("the stand-in only grants ALL on a database to a role")
			}
			_, found, err := s.find(ctx, "SELECT privilege_type FROM pg_database, aclexplode(datacl) "+
				"WHERE datname = $1 AND pg_get_userbyid(grantee) = $2", p.Database, p.Role)
			return managed.ExternalObservation{ResourceExists: found, ResourceUpToDate: true}, err
		},
		create: s.statement("GRANT ALL ON DATABASE %s TO %s", quote(p.Database), quote(p.Role)),
		delete: s.statement("REVOKE ALL ON DATABASE %s FROM %s", quote(p.Database), quote(p.Role)),
	}
}

type schemaParameters struct {
	InDatabase `json:",inline"`
	OfRole     `json:",inline"`

	DropBehavior string `json:"dropBehavior,omitempty"`
}

func (p *schemaParameters) references() []referenceField {
	return slices.Concat(p.InDatabase.references(), p.OfRole.references())
}

func (p *schemaParameters) external(s server, name string) external {
	s = s.in(p.Database)
	return external{
		observe: func(ctx context.Context) (managed.ExternalObservation, error) {
			owner, found, err := s.find(ctx, "SELECT pg_get_userbyid(nspowner) FROM pg_namespace WHERE nspname = $1", name)
			return observeOwner(&p.Role, owner, found), ignoreMissingDatabase(err)
		},
		create: s.statement("CREATE SCHEMA IF NOT EXISTS %s AUTHORIZATION %s", quote(name), quote(cmp.Or(p.Role, s.user()))),
		update: s.statement("ALTER SCHEMA %s OWNER TO %s", quote(name), quote(p.Role)),
		delete: s.statement("DROP SCHEMA IF EXISTS %s %s", quote(name), p.DropBehavior),
	}
}

type extensionParameters struct {
	InDatabase `json:",inline"`

	Extension string `json:"extension"`
}

// An Extension goes by a parameter, and not by its external name.
func (p *extensionParameters) external(s server, _ string) external {
	s = s.in(p.Database)
	return external{
		observe: func(ctx context.Context) (managed.ExternalObservation, error) {
			_, found, err := s.find(ctx, "SELECT extversion FROM pg_extension WHERE extname = $1", p.Extension)
			return managed.ExternalObservation{ResourceExists: found, ResourceUpToDate: true}, ignoreMissingDatabase(err)
		},
		create: s.statement("CREATE EXTENSION IF NOT EXISTS %s", quote(p.Extension)),
		delete: s.statement("DROP EXTENSION IF EXISTS %s", quote(p.Extension)),
	}
}
