package v1beta1

import (
	"encoding/json"
	"errors"
	"fmt"

	kjson "sigs.k8s.io/json"
)

// A Matcher picks composed resources. It is either a string, which is short for
// an object with only a name, or an object whose fields must all match.
// +kubebuilder:validation:Type=""
// +kubebuilder:pruning:PreserveUnknownFields
type Matcher struct {
	// Name is an RE2 pattern for the whole composition resource name.
	// +optional
	Name string `json:"name,omitempty"`

	// APIVersion is the resource's exact API version.
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`

	// Kind is the resource's exact kind.
	// +optional
	Kind string `json:"kind,omitempty"`

	// MatchLabels are labels that the resource must have.
	// +optional
	MatchLabels map[string]string `json:"matchLabels,omitempty"`
}

// UnmarshalJSON reads either form. It rejects unknown fields, because a
// misspelt one would widen the match.
func (m *Matcher) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &m.Name) == nil {
		return nil
	}

	type fields Matcher
	unknown, err := kjson.UnmarshalStrict(data, (*fields)(m))
	if err != nil {
		return err
	}
	if len(unknown) > 0 {
		return fmt.Errorf("matcher %s: %w", data, errors.Join(unknown...))
	}
	return nil
}
