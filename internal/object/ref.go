package object

import "strings"

// A GroupKind is a type of object, whatever its version.
type GroupKind struct {
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind"`
}

// Kinds that several packages treat specially.
var (
	Secret                   = GroupKind{Kind: "Secret"}
	ConfigMap                = GroupKind{Kind: "ConfigMap"}
	Namespace                = GroupKind{Kind: "Namespace"}
	CustomResourceDefinition = GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
)

// An ID is an object's identity. Name is empty until Crossplane has chosen one.
type ID struct {
	GroupKind

	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

// String returns an unambiguous form of the ID.
func (id ID) String() string {
	return id.Group + "/" + id.Kind + "/" + id.Namespace + "/" + id.Name
}

// Display returns the ID as people say it.
func (id ID) Display() string {
	if id.Namespace == "" {
		return id.Kind + "/" + id.Name
	}
	return id.Kind + "/" + id.Namespace + "/" + id.Name
}

// A Ref is an ID, with the version at which to address the object.
type Ref struct {
	ID

	Version string `json:"version"`
}

// NewRef returns a reference to an object.
func NewRef(apiVersion, kind, namespace, name string) Ref {
	group, version, grouped := strings.Cut(apiVersion, "/")
	if !grouped {
		group, version = "", apiVersion
	}
	return Ref{ID: ID{GroupKind{group, kind}, namespace, name}, Version: version}
}

// APIVersion returns the group and version.
func (r Ref) APIVersion() string {
	if r.Group == "" {
		return r.Version
	}
	return r.Group + "/" + r.Version
}
