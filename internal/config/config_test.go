package config

import (
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/deletion-order/function-deletion-order/input/v1beta1"
	"github.com/deletion-order/function-deletion-order/internal/names"
	"github.com/deletion-order/function-deletion-order/test/fixture"
)

// badInputs map to what their error must name.
var badInputs = map[string]string{
	"{kind: Resources}":                                           "kind: Unsupported value",
	"{Mode: Report}":                                              `unknown field "Mode"`,
	"{mode: report}":                                              `mode: Unsupported value: "report"`,
	"{usageAPI: New}":                                             "usageAPI: Unsupported value",
	"{infer: [References, Magic]}":                                "infer[1]",
	"{external: [ConfigMap]}":                                     "external[0]",
	"{stuckAfter: soon}":                                          "stuckAfter",
	"{rules: {sequence: [a]}}":                                    "rules",
	"{rules: [{}]}":                                               "rules[0].resource: Required",
	"{rules: [{resource: a}]}":                                    "rules[0].uses: Required",
	"{rules: [{sequence: [a], resource: b}]}":                     "rules[0].resource: Forbidden",
	"{rules: [{sequence: [a], uses: [b]}]}":                       "rules[0].uses: Forbidden",
	"{rules: [{resource: a, ignore: [b], cascade: true}]}":        "cascade needs",
	"{rules: [{sequence: [a, 'b(']}]}":                            "rules[0].sequence[1]: Invalid value",
	"{rules: [{sequence: [a, 'a)(b']}]}":                          "rules[0].sequence[1]: Invalid value",
	"{rules: [{sequence: [a, {}]}]}":                              "rules[0].sequence[1]: Required",
	"{rules: [{sequence: [a, null]}]}":                            "rules[0].sequence[1]: Required",
	"{rules: [{sequence: [a, 1]}]}":                               "rules.sequence",
	"{rules: [{resource: {kind: A, labels: a}, uses: [b]}]}":      `unknown field "labels"`,
	"{rules: [{sequence: [a], when: 'tier == 1'}]}":               "rules[0].when",
	"{rules: [{sequence: [a], when: '1 + 1'}]}":                   "must be true or false",
	"{rules: [{sequence: ['('], when: 'false'}]}":                 "rules[0].sequence[0]",
	"{protect: [{reason: x}]}":                                    "protect[0].resource: Required",
	"{replace: [{resource: a, after: -1s}]}":                      "replace[0].after",
	"{replace: [{resource: a, errorMatches: '['}]}":               "replace[0].errorMatches",
	"{protect: [" + strings.Repeat("{resource: a},", 2501) + "]}": "limit of 2500",
}

func TestBadInputNamesItsField(t *testing.T) {
	for input, want := range badInputs {
		if _, err := Read(t.Context(), sourceOf(fixture.Request(input, nil, nil))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: want an error with %q, got %v", input, want, err)
		}
	}
}

func TestModeAnnotation(t *testing.T) {
	req := fixture.Request("{mode: Report}", nil, nil)
	req.Observed.Composite.Resource = fixture.Struct("{metadata: {annotations: {%s: Enforce}}}", names.Mode)
	if cfg, err := Read(t.Context(), sourceOf(req)); err != nil || cfg.Mode != v1beta1.ModeEnforce {
		t.Errorf("want the annotation to win, got %v, %v", cfg, err)
	}
	req.Observed.Composite.Resource = fixture.Struct("{metadata: {annotations: {%s: 'Off'}}}", names.Mode)
	if _, err := Read(t.Context(), sourceOf(req)); err == nil || !strings.Contains(err.Error(), names.Mode) {
		t.Errorf("want an error that names the annotation, got %v", err)
	}
}

func TestWhen(t *testing.T) {
	const on, off, undecided = "on", "off", "undecided"
	costly := "[" + strings.Repeat("0,", 40) + "0]"
	for expression, want := range map[string]string{
		`observed.composite.resource.metadata.name == "xr"`:                    on,
		`desired.resources["a"].resource.spec.count > 2`:                       on,
		`desired.resources["a"].resource.spec.count == 3`:                      on,
		`"b" in observed.resources`:                                            off,
		`context.?tier.orValue("dev") == "prod"`:                               off,
		`context.tier == "prod"`:                                               undecided,
		`observed.composite.resource.metadata.name`:                            undecided,
		strings.Repeat(costly+".all(x, ", 4) + "true" + strings.Repeat(")", 4): undecided,
	} {
		req := fixture.Request("{rules: [{sequence: [a], cascade: true, waitForReady: true, when: '"+expression+"'}], "+
			"protect: [{resource: a, when: '"+expression+"'}], replace: [{resource: a, when: '"+expression+"'}]}", fixture.Resources{"a": "{spec: {count: 3}}"}, nil)
		cfg, err := Read(t.Context(), sourceOf(req))
		if err != nil {
			t.Fatalf("%s: %v", expression, err)
		}

		safe := len(cfg.Rules) == 1 && len(cfg.Protect) == 1
		risky := len(cfg.Replace) == 1 || len(cfg.Rules) == 1 && (cfg.Rules[0].Cascade || cfg.Rules[0].WaitForReady)
		if safe != (want != off) || risky != (want == on) || (len(cfg.Undecided) == 3) != (want == undecided) {
			t.Errorf("%s: want it %s, got %+v", expression, want, cfg)
		}
	}
}

func FuzzRead(f *testing.F) {
	for input := range badInputs {
		f.Add(input[:min(len(input), 200)])
	}
	f.Add("{rules: [{resource: {name: a, matchLabels: {b: c}}, uses: ['d.*'], when: 'has(context.a)'}]}")
	f.Fuzz(func(t *testing.T, input string) {
		if cfg, err := Read(t.Context(), Source{Input: fixture.Try(input)}); (cfg == nil) == (err == nil) {
			t.Errorf("want either a configuration or an error, got %v and %v", cfg, err)
		}
	})
}

func sourceOf(req *fnv1.RunFunctionRequest) Source {
	return Source{Input: req.GetInput(), Context: req.GetContext(), Observed: req.GetObserved(), Desired: req.GetDesired()}
}

func TestConditionsShareOneBudget(t *testing.T) {
	list := "[" + strings.Repeat("0,", 40) + "0]"
	rule := "{sequence: [a], when: '" + strings.Repeat(list+".all(x, ", 3) + "true)))'},"
	for rules, wantUndecided := range map[int]bool{1: false, 1000: true} {
		cfg, err := Read(t.Context(), sourceOf(fixture.Request("{rules: ["+strings.Repeat(rule, rules)+"]}", nil, nil)))
		if err != nil {
			t.Fatal(err)
		}
		if decided := rules - len(cfg.Undecided); decided < 1 || decided > 10 || wantUndecided && !strings.Contains(cfg.Undecided[0], "used up") {
			t.Errorf("%d of %d conditions were decided", decided, rules)
		}
	}
}
