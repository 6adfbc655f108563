package standin

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/providerconfig"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
)

// manageConfigs gives a ProviderConfig its in-use finalizer. As in provider-sql, a
// ClusterProviderConfig has no controller, and so goes at once under its users.
func manageConfigs(mgr ctrl.Manager) error {
	for kind, o := range map[string]runtime.Object{
		"ProviderConfig":            &providerConfig{},
		"ProviderConfigList":        &list[providerConfig]{},
		"ClusterProviderConfig":     &clusterProviderConfig{},
		"ClusterProviderConfigList": &list[clusterProviderConfig]{},
		"ProviderConfigUsage":       &configUsage{},
		"ProviderConfigUsageList":   &configUsageList{},
	} {
		mgr.GetScheme().AddKnownTypeWithName(sqlAPI.WithKind(kind), o)
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&providerConfig{}).
		Watches(&configUsage{}, &resource.EnqueueRequestForProviderConfig{}).
		Complete(providerconfig.NewReconciler(mgr, resource.ProviderConfigKinds{
			Config:    sqlAPI.WithKind("ProviderConfig"),
			Usage:     sqlAPI.WithKind("ProviderConfigUsage"),
			UsageList: sqlAPI.WithKind("ProviderConfigUsageList"),
		}))
}

type configSpec struct {
	Credentials struct {
		Source              string `json:"source"`
		ConnectionSecretRef struct {
			Name      string `json:"name"`
			Namespace string `json:"namespace,omitempty"`
		} `json:"connectionSecretRef"`
	} `json:"credentials"`
	SSLMode string `json:"sslMode,omitempty"`
}

type providerConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec   configSpec                `json:"spec"`
	Status xpv2.ProviderConfigStatus `json:"status,omitzero"`
}

func (c *providerConfig) DeepCopyObject() runtime.Object      { return clone(c) }
func (c *providerConfig) GetUsers() int64                     { return c.Status.Users }
func (c *providerConfig) SetUsers(users int64)                { c.Status.Users = users }
func (c *providerConfig) SetConditions(all ...xpv2.Condition) { c.Status.SetConditions(all...) }

func (c *providerConfig) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return c.Status.GetCondition(t)
}

type clusterProviderConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec configSpec `json:"spec"`
}

func (c *clusterProviderConfig) DeepCopyObject() runtime.Object { return clone(c) }

type configUsage struct {
	metav1.TypeMeta               `json:",inline"`
	metav1.ObjectMeta             `json:"metadata"`
	xpv2.TypedProviderConfigUsage `json:",inline"`
}

func (u *configUsage) DeepCopyObject() runtime.Object             { return clone(u) }
func (u *configUsage) GetResourceReference() xpv2.TypedReference  { return u.ResourceReference }
func (u *configUsage) SetResourceReference(r xpv2.TypedReference) { u.ResourceReference = r }

func (u *configUsage) GetProviderConfigReference() xpv2.ProviderConfigReference {
	return u.ProviderConfigReference
}

func (u *configUsage) SetProviderConfigReference(r xpv2.ProviderConfigReference) {
	u.ProviderConfigReference = r
}

type configUsageList list[configUsage]

func (l *configUsageList) DeepCopyObject() runtime.Object { return clone(l) }

func (l *configUsageList) GetItems() []resource.ProviderConfigUsage {
	items := make([]resource.ProviderConfigUsage, len(l.Items))
	for i := range l.Items {
		items[i] = &l.Items[i]
	}
	return items
}
