//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/test/process"
)

// install follows deploy/install.yaml as far as a plane without Pods can. Its
// ClusterRole is for the whole plane, which TestExternal therefore cannot share.
func (s *stack) install() {
	s.Helper()
	file, err := os.ReadFile(process.Root("deploy", "install.yaml"))
	s.must(err)
	byKind := map[string]object.Object{}
	for document := range strings.SplitSeq(string(file), "\n---\n") {
		o := &unstructured.Unstructured{}
		s.must(yaml.Unmarshal([]byte(document), o))
		fields, err := structpb.NewStruct(o.Object)
		s.must(err)
		byKind[o.GetKind()] = object.From(fields)

		options := []client.CreateOption{client.FieldValidation("Strict")}
		if o.GetKind() != "ClusterRole" {
			options = append(options, client.DryRunAll)
		}
		s.must(cluster.Client.Create(s.ctx(), o, options...))
	}

	runtime := byKind["DeploymentRuntimeConfig"]
	if got := byKind["Function"].Get("spec", "runtimeConfigRef", "name").Text(); got != runtime.Ref().Name {
		s.Fatalf("want the Function to name the runtime config %q, got %q", runtime.Ref().Name, got)
	}
	s.useOwnFunction(functionEnv(runtime)...)
}

// functionEnv returns the environment of the container that Crossplane runs a function in.
func functionEnv(runtime object.Object) []string {
	var env []string
	for _, container := range runtime.Get("spec", "deploymentTemplate", "spec", "template", "spec", "containers").Items() {
		if container.Get("name").Text() != "package-runtime" {
			continue
		}
		for _, variable := range container.Get("env").Items() {
			env = append(env, variable.Get("name").Text()+"="+variable.Get("value").Text())
		}
	}
	return env
}

func TestAtDefaultsNamespaceDeleteStrandsNothing(t *testing.T) {
	s := newStackAtDefaults(t, namespaced)
	s.install()
	all := s.database()
	all["reporting"] = s.nested(resources{"reader": s.sql("Role", "reader", "")})
	s.compose(all)
	// Two order the database. Its Role and the nested composite hold the Namespace.
	s.settle(4)
	if got := s.inPostgres(); len(got) != 3 {
		t.Fatalf("want two roles and a database in PostgreSQL, got %v", got)
	}
	s.expectRefused(s.tryDeleteNamespace(s.name))

	// What is inside the nested composite goes last, and still holds the Namespace.
	resume := s.delayDeletion(s.get("reader").Ref())
	s.tearDown("grant", "database", "role")
	s.expectRefused(s.tryDeleteNamespace(s.name))
	resume()

	namespace := object.NewRef("v1", "Namespace", "", s.name)
	s.deleteUntilAccepted(namespace)
	s.awaitAbsent(namespace)
	if left := s.inPostgres(); len(left) > 0 {
		t.Errorf("left in PostgreSQL: %v", left)
	}
}
