package infer

import (
	"testing"

	"github.com/deletion-order/function-deletion-order/test/fixture"
)

func TestCredentials(t *testing.T) {
	config := func(group, kind, metadata string) string {
		return plain(group+"/v1", kind, metadata, "spec: {credentials: {secretRef: {namespace: a, name: creds, key: k}}}")
	}
	secret := plain("v1", "Secret", "name: creds, namespace: a", "")
	run(t, map[string]testCase{
		"DefaultConfigOfAFamily": {
			desired: resources{"u": cloud("net/VPC", "", ""), "pc": config("cloud.example.org", "ProviderConfig", "name: default"), "s": secret},
			want:    "pc>s u>pc",
		},
		"NamespacedDefaultIsTheClusterConfig": {
			desired: resources{
				"u":  fixture.Managed("ec2.aws.m.upbound.io", "VPC", "namespace: a", ""),
				"pc": config("aws.m.upbound.io", "ProviderConfig", "name: default, namespace: a"), "cpc": config("aws.m.upbound.io", "ClusterProviderConfig", "name: default"),
			},
			want: "u>cpc",
		},
		"ConfigsThatShareAName": {
			desired: resources{
				"u":    with(fixture.Managed("helm.crossplane.io", "Release", "", ""), "spec", "providerConfigRef: {name: c}"),
				"helm": config("helm.crossplane.io", "ProviderConfig", "name: c"), "k8s": config("kubernetes.crossplane.io", "ProviderConfig", "name: c"),
			},
			want: "u>helm",
		},
		"ReaderUsesWriter": {
			desired: resources{
				"pc": config("helm.crossplane.io", "ProviderConfig", "name: c"),
				"w":  with(cloud("k8s/Cluster", "", ""), "spec", "writeConnectionSecretToRef: {namespace: a, name: creds}"),
			},
			want: "pc>w",
		},
		"OwnNamespace": {
			desired: resources{"s": secret, "u": cloud("db/User", "namespace: a", "passwordSecretRef: {name: creds, key: k}"), "v": cloud("db/User", "namespace: b", "passwordSecretRef: {name: creds, key: k}")},
			want:    "u>s",
		},
		"Wrapped": {
			desired: resources{"u": cloud("net/VPC", "", ""), "pc": wrapping("pc", config("cloud.example.org", "ProviderConfig", "name: default")), "s": wrapping("s", secret)},
			want:    "pc>s u>pc",
		},
		"ObjectReferences": {
			desired: resources{
				"a": wrapping("a", "{}"), "vpc": cloud("net/VPC", "name: a", ""),
				"u": with(wrapping("u", "{}"), "spec", "references: [{dependsOn: {name: a}}, {patchesFrom: {apiVersion: net.cloud.example.org/v9, kind: VPC, name: a}}]"),
			},
			want: "u>a u>vpc",
		},
	})
}

func TestManifestsOnOtherClusters(t *testing.T) {
	config := func(group, name, credentials string) string {
		return plain(group+".crossplane.io/v1", "ProviderConfig", "name: "+name, "spec: {credentials: {"+credentials+"}}")
	}
	through := func(config, manifest string) string {
		return with(manifest, "spec", "providerConfigRef: {name: "+config+"}")
	}
	const kubeconfig, inCluster = "source: Secret, secretRef: {namespace: a, name: kubeconfig}", "source: InjectedIdentity"
	secret := plain("v1", "Secret", "namespace: a, name: kubeconfig", "")
	reader := cloud("db/User", "name: u", "passwordSecretRef: {namespace: a, name: kubeconfig}")
	run(t, map[string]testCase{
		"RemoteIsNoLocalTarget": {desired: resources{"pc": config("kubernetes", "c", kubeconfig), "s": through("c", wrapping("s", secret)), "u": reader}, want: "s>pc"},
		"LocalIsNoRemoteTarget": {desired: resources{"pc": config("kubernetes", "c", kubeconfig), "s": secret, "u": through("c", wrapping("u", reader))}, want: "pc>s u>pc"},
		"KnownToBeLocal":        {desired: resources{"pc": config("kubernetes", "c", inCluster), "s": through("c", wrapping("s", secret)), "u": reader}, want: "s>pc u>s"},
		"SelectorsStayHome": {
			desired: resources{
				"pc": config("kubernetes", "c", kubeconfig), "vpc": through("c", wrapping("vpc", cloud("net/VPC", "labels: {a: b}", ""))),
				"u": cloud("vm/Server", "", "vpcIdSelector: {matchLabels: {a: b}}"),
			},
			want: "vpc>pc",
		},
		"TwoConfigsForOneCluster": {
			desired: resources{
				"k8s": config("kubernetes", "c", kubeconfig), "helm": config("helm", "d", kubeconfig),
				"ns": through("c", wrapping("ns", plain("v1", "Namespace", "name: b", ""))), "u": through("d", fixture.Managed("helm.crossplane.io", "Release", "", "namespace: b")),
			},
			want: "ns>k8s u>helm u>ns",
		},
	})
}

func TestCompositesOwnSecretIsReported(t *testing.T) {
	req := fixture.Request("{external: [Secret]}", resources{"u": cloud("db/User", "", "passwordSecretRef: {namespace: a, name: own}")}, nil)
	req.Observed.Composite.Resource = fixture.Struct("{spec: {writeConnectionSecretToRef: {namespace: a, name: own}}}")
	if got := describe(find(t, req)); got != "Unholdable:u" {
		t.Errorf("got %q", got)
	}
}

func TestKubernetes(t *testing.T) {
	named := func(kind, name string) string { return plain("v1", kind, "namespace: a, name: "+name, "") }
	const pod = `{serviceAccountName: x, imagePullSecrets: [{name: pull}], volumes: [{persistentVolumeClaim: {claimName: x}}, {projected: {sources: [{configMap: {name: x}}]}}],
		initContainers: [{name: unused, env: [{valueFrom: {secretKeyRef: {name: x, key: k}}}]}]}`
	namespace := plain("v1", "Namespace", "name: a", "")
	run(t, map[string]testCase{
		"PodTemplate": {
			desired: resources{
				"sa": named("ServiceAccount", "x"), "pvc": named("PersistentVolumeClaim", "x"), "cm": named("ConfigMap", "x"),
				"secret": named("Secret", "x"), "pull": named("Secret", "pull"), "unused": named("Secret", "unused"),
				"job": plain("batch/v1", "CronJob", "namespace: a", "spec: {jobTemplate: {spec: {template: {spec: "+pod+"}}}}"),
			},
			want: "job>cm job>pull job>pvc job>sa job>secret",
		},
		"Namespace": {
			desired: resources{"ns": namespace, "cm": named("ConfigMap", "x"), "w": with(cloud("db/User", "", ""), "spec", "writeConnectionSecretToRef: {namespace: a, name: s}")},
			want:    "cm>ns w>ns",
		},
		"Definition": {
			desired: resources{"cr": plain("a.io/v1", "App", "", ""), "crd": plain("apiextensions.k8s.io/v1", "CustomResourceDefinition", "", "spec: {group: a.io, names: {kind: App}}")},
			want:    "cr>crd",
		},
		"DependsOn": {
			desired: resources{
				"cm": named("ConfigMap", "x"), "role": plain("rbac.authorization.k8s.io/v1", "ClusterRole", "name: r", ""),
				"u": plain("a.io/v1", "App", "annotations: {config.kubernetes.io/depends-on: '/namespaces/a/ConfigMap/x, rbac.authorization.k8s.io/ClusterRole/r,junk'}", ""),
			},
			want: "u>cm u>role",
		},
		"OnlyInTheSameCluster": {
			desired: resources{
				"ns": wrapping("ns", namespace), "here": wrapping("here", named("ConfigMap", "x")),
				"there": with(wrapping("there", named("ConfigMap", "x")), "spec", "providerConfigRef: {name: other}"),
				"chart": fixture.Managed("helm.crossplane.io", "Release", "", "namespace: a"),
			},
			want: "chart>ns here>ns",
		},
	})
}

func TestExternal(t *testing.T) {
	all := resources{
		"u": with(cloud("db/User", "", "passwordSecretRef: {namespace: a, name: in}"), "spec", "writeConnectionSecretToRef: {namespace: b, name: out}"),
		"v": cloud("db/User", "", "passwordSecretRef: {namespace: b, name: out}"),
	}
	run(t, map[string]testCase{
		"Off":        {desired: all, want: "v>u"},
		"Namespaces": {input: "{external: [Namespace]}", desired: all, want: "u>Namespace/a u>Namespace/b v>Namespace/b v>u"},
		"Secrets":    {input: "{external: [Secret]}", desired: all, want: "u>Secret/a/in v>u"},
	})
}
