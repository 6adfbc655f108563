package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/deletion-order/function-deletion-order/internal/command/plan"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/internal/object"
	"github.com/deletion-order/function-deletion-order/internal/slice"
	"github.com/deletion-order/function-deletion-order/test/fixture"
	"github.com/deletion-order/function-deletion-order/test/model"
)

// dump returns the composite and some of its resources, as kubectl or render would.
func (l *life) dump(resources map[string]*fnv1.Resource, edit func(key string, o object.Object)) string {
	documents := []*structpb.Struct{l.Request().GetObserved().GetComposite().GetResource()}
	for key, r := range resources {
		edit(key, object.From(r.GetResource()))
		documents = append(documents, r.GetResource())
	}
	return write(l.t, l.t.TempDir(), "dump.json", strings.Join(slice.Map(documents, func(s *structpb.Struct) string { return protojson.Format(s) }), "\n"))
}

func (l *life) rendered() string {
	return l.dump(l.Request().GetDesired().GetResources(), func(key string, o object.Object) {
		o.Annotate(names.ResourceName, key)
		o.SetText(model.Namespace, "metadata", "namespace")
	})
}

func (l *life) observed(withManagedFields bool) string {
	return l.dump(l.Request().GetObserved().GetResources(), func(_ string, o object.Object) {
		if !withManagedFields {
			delete(o.Get("metadata").Object().Struct().GetFields(), "managedFields")
		}
	})
}

func TestPlanFromPredictsWhatTheModelDoes(t *testing.T) {
	remove := func(keys ...string) func(*life) { return func(l *life) { l.remove(keys...) } }
	cases := map[string]struct {
		input string
		edit  func(*life)
		// needsLiveState is set where a render cannot show what a provider has resolved.
		needsLiveState bool
		want           string
	}{
		"Nothing":       {edit: remove(), want: "deleted [], held []"},
		"Everything":    {edit: func(l *life) { l.blink() }, want: "deleted [[grant schema spare] [database] [role] [config]], held []"},
		"StillNamed":    {edit: remove("grant", "database", "role"), want: "deleted [[grant]], held [database role]"},
		"Protected":     {input: "protect: [{resource: database}]", edit: func(l *life) { l.blink() }, want: "deleted [[spare]], held [config database grant role schema]"},
		"Cascade":       {input: "rules: [{resource: database, uses: [spare], cascade: true}]", edit: remove("spare"), want: "deleted [[grant schema] [database] [spare]], held []"},
		"UndoWindow":    {input: "removeAfter: 1m", edit: remove("grant"), want: "deleted [[grant]], held []"},
		"RuleAlone":     {input: "rules: [{resource: database, uses: [spare]}]", edit: remove("spare"), want: "deleted [[spare]], held []"},
		"Rename":        {edit: func(l *life) { l.Pipeline["db"] = l.Pipeline["database"]; l.remove("database") }, want: "deleted [], held []"},
		"OwnerIsFrozen": {edit: changeOwner("ownerRef: {name: other}"), needsLiveState: true, want: "deleted [[grant]], held [role]"},
		"OwnerMoves":    {edit: changeOwner("ownerRef: {name: other, policy: {resolve: Always}}"), want: "deleted [[grant] [role]], held []"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			l := newShop(t, "{"+tc.input+"}")
			befores := []string{l.observed(true), l.observed(false), l.rendered()}
			if tc.needsLiveState {
				befores = befores[:2]
			}
			tc.edit(l)
			input, after := write(t, t.TempDir(), "input.yaml", "{kind: Input, "+tc.input+"}"), l.rendered()
			l.settle()
			l.Now = l.Now.Add(time.Hour)
			l.settle()

			for _, before := range befores {
				var edit plan.Edit
				got := command(t, "", "plan", "-o", "json", "--input", input, "--from", before, after)
				if err := json.Unmarshal([]byte(got.out), &edit); err != nil {
					t.Fatal(err, got.err)
				}
				l.expectAsPredicted(&edit, tc.want)
			}
		})
	}
}

func changeOwner(owner string) func(*life) {
	return func(l *life) {
		l.askSQL("other", "Role", "", "")
		l.askSQL("database", "Database", "", owner)
		l.remove("role", "grant")
	}
}

func (l *life) expectAsPredicted(edit *plan.Edit, want string) {
	l.t.Helper()
	waves := slice.Map(edit.Deleted, func(wave []plan.Resource) []string {
		return slice.Map(wave, func(r plan.Resource) string { return r.ID })
	})
	held := slice.Map(edit.Held, func(h plan.Held) string { return h.ID })
	if got := fmt.Sprintf("deleted %v, held %v", waves, held); got != want {
		l.t.Errorf("want %s, got %s", want, got)
	}

	var reallyHeld []string
	for _, o := range l.Objects() {
		if o.Applied.Annotation(names.Held) != "" {
			reallyHeld = append(reallyHeld, o.Key)
		}
	}
	if slices.Sort(reallyHeld); !slices.Equal(slices.Concat(waves...), l.deleted) || !slices.Equal(held, reallyHeld) {
		l.t.Errorf("predicted %s, but the model deleted %v and holds %v", want, l.deleted, reallyHeld)
	}
}

func TestPlanFrom(t *testing.T) {
	l := newShop(t, "")
	before := l.rendered()
	for _, format := range []string{"text", "mermaid", "dot"} {
		command(t, "", "plan", "--strict", "-o", format, "--from", before, before).expect(t, 0, "Nothing would be deleted.")
	}

	l.Pipeline["extra"] = l.Pipeline["spare"]
	l.remove("spare", "grant", "role")
	after := l.rendered()
	command(t, "", "plan", "--strict", "--from", before, after).expect(t, exitAttention,
		"Deleted in wave 0\n  grant (Grant)\n", "Held\n  role (Role): database names it in spec.forProvider.ownerRef\n", "spare to extra")
	command(t, "", "plan", "-o", "mermaid", "--from", before, after).expect(t, 0, `n1["role (Role), held"]`, `n3["database (Database), stays"]`, `n3 -->|"ownerRef"| n1`)
	command(t, "", "plan", "-o", "usages", "--from", before, after).expect(t, exitError, "--from does not go with")
	command(t, "", "plan", "--from", "-", "-").expect(t, exitError, "only one side")
	command(t, "", "plan", "--from", "", after).expect(t, exitError, "--from is empty")

	l.object("database").SetText("Orphan", "spec", "deletionPolicy")
	command(t, "", "plan", "--strict", l.rendered()).expect(t, exitAttention, "database is kept when it is deleted, but schema in it")
}

func TestPlanFromPromisesNoMoreThanWillHappen(t *testing.T) {
	keyed := func(key, more string) string {
		return fmt.Sprintf("name: %s, annotations: {%s: %[1]s, %[3]s}", key, names.ResourceName, more)
	}
	role, database := sql("Role", keyed("role", ""), ""), sql("Database", keyed("database", ""), "owner: role")
	guard := strings.Replace(sqlUsage("guard", "", "Role/role"), "name: guard", keyed("guard", ""), 1)
	cases := map[string]struct {
		input         string
		before, after []string
		says, never   string
	}{
		"Window":           {input: "removeAfter: 1h", before: []string{role, database}, says: "start after 1h", never: "Notes"},
		"ReportModeWindow": {input: "removeAfter: 1h, mode: Report", before: []string{role}, says: "None is enforced", never: "start after"},
		"ReportModeWaves":  {input: "mode: Report", before: []string{role, database}, says: "wave 0", never: "wave 1"},
		"SkippedWindow":    {input: "removeAfter: 1h", before: []string{sql("Role", keyed("role", names.Skip+": 'true'"), "")}, says: "wave 0", never: "start after"},
		"LiftedProtection": {before: []string{role, guard}, says: "wave 0\n  role", never: "Protected"},
		"NewKind":          {before: []string{role}, after: []string{widget(keyed("role", ""), "")}, says: "leaves Role/role behind", never: "wave 0"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			render := func(resources []string) string {
				return documents(append(resources, fixture.Plain("example.org/v1", "Platform", "name: xr", "spec: {crossplane: {}}"))...)
			}
			dir := t.TempDir()
			input, before := write(t, dir, "input.yaml", "{kind: Input, "+tc.input+"}"), write(t, dir, "before.yaml", render(tc.before))
			got := command(t, render(tc.after), "plan", "--strict", "--input", input, "--from", before, "-")
			if got.expect(t, exitAttention, tc.says); strings.Contains(got.out, tc.never) {
				t.Errorf("want no %q in\n%s", tc.never, got.out)
			}
		})
	}
}

func TestPlanSaysThatARenderLacksWhatWaits(t *testing.T) {
	const render = "example/wait-for-ready/expected.yaml"
	command(t, "", "plan", "--strict", render).expect(t, 0, "waitForReady keeps back")
	command(t, "", "plan", "--strict", "--from", render, render).expect(t, exitAttention, "waitForReady keeps back")
}

func TestPlanFromFindsTheComposite(t *testing.T) {
	composite := func(name string) string {
		return fixture.Plain("example.org/v1", "Platform", "name: "+name, "spec: {size: 1, crossplane: {}}")
	}
	part := func(owner, key string) string {
		return widget(fmt.Sprintf("name: %s-%s, annotations: {%s: %[2]s}, ownerReferences: [{controller: true, kind: Platform, name: %[1]s}]", owner, key, names.ResourceName), "")
	}
	in := func(namespace, manifest string) string {
		return strings.Replace(manifest, "metadata: {", "metadata: {namespace: "+namespace+", ", 1)
	}
	whole := []string{composite("a"), part("a", "x")}
	with := func(more ...string) []string { return slices.Concat(whole, more) }
	inTeam := []string{in("team", composite("a")), in("team", part("a", "x"))}
	ofALayer := strings.Replace(part("a", "y"), "kind: Platform", "kind: Layer", 1)
	secret := fixture.Plain("v1", "Secret", "name: connection, ownerReferences: [{controller: true, kind: Platform, name: a}]", "")
	const nothing = "Nothing would be deleted."
	cases := map[string]struct {
		before, after []string
		status        exitCode
		says          string
	}{
		"NothingComposedYet":    {[]string{composite("a")}, []string{composite("a"), part("a", "x")}, 0, "Nothing would be deleted."},
		"NothingLeft":           {[]string{composite("a"), part("a", "x")}, []string{composite("a")}, exitAttention, "wave 0\n  x (Widget)\n"},
		"OneOfSeveral":          {[]string{composite("a"), part("a", "x"), composite("b"), part("b", "x")}, []string{composite("a"), part("a", "x")}, 0, "Nothing would be deleted."},
		"AnotherComposite":      {[]string{composite("b"), part("b", "x")}, []string{composite("a"), part("a", "y")}, exitError, "nothing in BEFORE belongs to Platform/a"},
		"NamesakeElsewhere":     {append([]string{in("other", part("a", "y"))}, inTeam...), inTeam, 0, nothing},
		"OnlyANamesake":         {[]string{in("other", part("a", "x"))}, inTeam, exitError, "belongs to Platform/team/a"},
		"NamesakeOfAnotherKind": {with(ofALayer), whole, 0, nothing},
		"NamespaceUnknown":      {[]string{in("team", part("a", "x")), in("other", part("a", "x"))}, whole, exitError, "two resources under the key x"},
		"OwnedButNotComposed":   {with(secret), whole, 0, nothing},
		"MoreInAfter":           {with(part("a", "y")), with(composite("b"), part("b", "y")), exitAttention, "wave 0\n  y (Widget)\n"},
		"NothingLeftOfADump":    {[]string{part("a", "x"), part("b", "x")}, []string{composite("a")}, exitAttention, "wave 0\n  x (Widget)\n"},
		"BareManifests":         {[]string{roleAndDatabase("")}, []string{sql("Database", "name: app", "owner: app")}, exitAttention, "no function orders or holds"},
		"BareBesideAComposite":  {[]string{composite("a"), roleAndDatabase("")}, []string{composite("a")}, exitError, "nothing in BEFORE belongs"},
		"Unrendered":            {whole, []string{composition("")}, exitError, "nothing in AFTER belongs to Platform/a"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			before := write(t, t.TempDir(), "before.yaml", strings.Join(tc.before, "\n---\n"))
			command(t, strings.Join(tc.after, "\n---\n"), "plan", "--strict", "--from", before, "-").expect(t, tc.status, tc.says)
		})
	}
}

func TestPlanShowsTheInsideOfNestedComposites(t *testing.T) {
	within := func(kind, owner, key string) string {
		return fmt.Sprintf("name: %s, annotations: {%s: %[1]s}, ownerReferences: [{controller: true, apiVersion: example.org/v1, kind: %[3]s, name: %[4]s}]", key, names.ResourceName, kind, owner)
	}
	composite := func(kind, metadata string) string {
		return fixture.Plain("example.org/v1", kind, metadata, "spec: {crossplane: {}}")
	}
	renders := strings.Join([]string{
		composite("Platform", "name: xr"), composite("Layer", within("Platform", "xr", "apps")), composite("Layer", within("Platform", "xr", "network")),
		composite("Layer", "name: apps"), widget(within("Layer", "apps", "web"), "widgetRef: {name: vpc}"),
		composite("Layer", "name: network"), widget(within("Layer", "network", "vpc"), ""),
	}, "\n---\n")
	command(t, renders, "plan", "--strict", "-").expect(t, 0, "apps (Layer)\n    uses network  Widget/web spec.forProvider.widgetRef", "web (Widget) in apps\n    uses vpc")
}
