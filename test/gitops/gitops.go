// Package gitops does to manifests what a GitOps tool would, for tests.
package gitops

import (
	"strconv"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// SyncWave is the annotation by which Argo CD orders resources.
const SyncWave = "argocd.argoproj.io/sync-wave"

// Wave reads that annotation as Argo CD does.
func Wave(annotation string) int {
	wave, _ := strconv.Atoi(annotation)
	return wave
}

// Build runs kustomize on some manifests and a Component, with more fields for the kustomization.
func Build(manifests, component, fields string) (string, error) {
	files := filesys.MakeFsInMemory()
	for name, content := range map[string]string{
		"/app/all.yaml":                 manifests,
		"/app/waves/kustomization.yaml": component,
		"/app/kustomization.yaml":       "resources: [all.yaml]\ncomponents: [waves]\n" + fields,
	} {
		if err := files.WriteFile(name, []byte(content)); err != nil {
			return "", err
		}
	}
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, "/app")
	if err != nil {
		return "", err
	}
	data, err := built.AsYaml()
	return string(data), err
}
