package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/text"
)

// Read returns the Kubernetes objects in files, in directories at any depth, and
// for the path "-", in stdin.
func Read(paths []string, stdin io.Reader) ([]Manifest, error) {
	var all []Manifest
	for _, path := range paths {
		found, err := readPath(path, stdin)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	// An empty list is an answer, but no output at all is a command that failed.
	if len(all) == 0 {
		return nil, errors.New("found no Kubernetes object in " + text.List(paths))
	}
	return slices.DeleteFunc(all, isEmptyList), nil
}

func readPath(path string, stdin io.Reader) ([]Manifest, error) {
	if path == "-" {
		data, err := io.ReadAll(stdin)
		if err != nil {
			return nil, fmt.Errorf("cannot read stdin: %w", err)
		}
		return objects("stdin", data, false)
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return readFile(path, false)
	}

	var all []Manifest
	err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, entry.IsDir(), !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
			return nil
		}
		found, err := readFile(filepath.Join(path, name), true)
		all = append(all, found...)
		return err
	})
	return all, err
}

func readFile(path string, inDirectory bool) ([]Manifest, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return objects(path, data, inDirectory)
}

// objects keeps what would be applied to a cluster. A directory may hold other
// YAML too, such as Helm values and patches.
func objects(file string, data []byte, inDirectory bool) ([]Manifest, error) {
	documents, err := Parse(file, data)
	if err != nil {
		return nil, err
	}
	isKustomization := strings.HasPrefix(strings.ToLower(filepath.Base(file)), "kustomization.")

	var kept []Manifest
	for _, m := range documents {
		switch ref := m.Ref(); {
		case isEmptyList(m):
			kept = append(kept, m)
		case ref.Group == "kustomize.config.k8s.io", ref.Group == "render.crossplane.io":
		case ref.Kind == "" && ref.Version == "" && (inDirectory || isKustomization):
		case isKustomization && ref.Name == "":
		case ref.Kind == "" || ref.Version == "":
			return nil, fmt.Errorf("%s: a Kubernetes object needs apiVersion and kind", m.Place())
		case ref.Name == "" && m.Annotation(names.ResourceName) == "" && !m.Get("metadata", "generateName").IsSet():
			return nil, fmt.Errorf("%s: the %s needs a metadata.name that is a string", m.Place(), ref.Kind)
		default:
			kept = append(kept, m)
		}
	}
	return kept, nil
}
